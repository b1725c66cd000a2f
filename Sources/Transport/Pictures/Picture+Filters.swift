extension Picture {
    var inverted: Picture { Picture(width: width, height: height) { ~self[$0, $1] } }

    /// Resizes by taking the nearest pixel.
    func resized(width newWidth: Int, height newHeight: Int) -> Picture {
        Picture(width: newWidth, height: newHeight) { self[$0 * width / newWidth, $1 * height / newHeight] }
    }

    /// This is nil if the picture is large already.
    var doubled: Picture? { pixels.count > 1_000_000 ? nil : resized(width: 2 * width, height: 2 * height) }

    /// This is nil if the picture is small already.
    var halved: Picture? {
        guard min(width, height) >= 200 else { return nil }
        return Picture(width: width / 2, height: height / 2) { x, y in
            let upper: Int = Int(self[2 * x, 2 * y]) + Int(self[2 * x + 1, 2 * y])
            let lower: Int = Int(self[2 * x, 2 * y + 1]) + Int(self[2 * x + 1, 2 * y + 1])
            return UInt8((upper + lower) / 4)
        }
    }

    /// A slight blur removes a sensor's noise.
    var smoothed: Picture { blurred(radius: 1) }

    /// An unsharp mask restores the edges that poor focus has softened.
    var sharpened: Picture {
        let soft: Picture = blurred(radius: 3)
        return Picture(width: width, height: height) { UInt8(clamping: 3 * Int(self[$0, $1]) - 2 * Int(soft[$0, $1])) }
    }

    private func blurred(radius: Int) -> Picture {
        rowsBlurredAsColumns(radius: radius).rowsBlurredAsColumns(radius: radius)
    }

    /// Takes a running mean along each row, and transposes. Done twice, it blurs both ways and leaves the picture
    /// upright.
    private func rowsBlurredAsColumns(radius: Int) -> Picture {
        var result = Picture(width: height, height: width) { _, _ in 0 }
        for y in 0..<height {
            func pixel(_ x: Int) -> Int { Int(self[min(max(x, 0), width - 1), y]) }

            var sum: Int = (-radius..<radius).reduce(0) { $0 + pixel($1) }
            for x in 0..<width {
                sum += pixel(x + radius)
                result[y, x] = UInt8(sum / (2 * radius + 1))
                sum -= pixel(x - radius)
            }
        }
        return result
    }
}
