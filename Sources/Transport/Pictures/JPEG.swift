import CPictures
import Codecs
import Failures

enum JPEG {
    static func decode(_ bytes: Bytes) throws -> Picture {
        var width: UInt32 = 0
        var height: UInt32 = 0
        guard coldpair_read_jpeg(bytes, bytes.count, &width, &height, nil) != 0 else { throw Failure.damagedPicture() }
        var picture = try Picture(claimedWidth: width, height: height)
        guard coldpair_read_jpeg(bytes, bytes.count, &width, &height, &picture.pixels) != 0 else {
            throw Failure.damagedPicture()
        }
        return picture
    }
}
