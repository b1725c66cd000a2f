#include <gif_lib.h>
#include <png.h>
#include <qrencode.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <zbar.h>

/// Reads a JPEG's size and, unless `pixels` is NULL, its width * height grey pixels. Returns 0 on failure.
int coldpair_read_jpeg(const uint8_t *bytes, size_t size, uint32_t *width, uint32_t *height, uint8_t *pixels);

static const uint32_t COLDPAIR_PNG_GREY = PNG_FORMAT_GRAY;
static const uint32_t COLDPAIR_ZBAR_GREY = zbar_fourcc('Y', '8', '0', '0');

enum { COLDPAIR_CAMERA_BUFFERS = 32 };  // the kernel's VIDEO_MAX_FRAME

/// Start with all zero but `device` and the size that is wanted.
typedef struct {
    int device;
    uint32_t width, height, bytes_per_row;
    bool is_jpeg;  // else YUYV
    uint32_t buffer_count;
    struct {
        void *start;
        size_t size;
    } buffers[COLDPAIR_CAMERA_BUFFERS];
} coldpair_camera;

/// Fills in the format that the driver chose. Fails with ENOTTY if the device is no camera, and with ENOTSUP if it has
/// neither format. Call `coldpair_camera_stop` afterwards in any case.
int coldpair_camera_start(coldpair_camera *camera);
/// Lends the oldest frame until the index that this returns is given back. Fails with EAGAIN if there is none.
int coldpair_camera_borrow(const coldpair_camera *camera, const uint8_t **bytes, size_t *size);
int coldpair_camera_give_back(const coldpair_camera *camera, int index);
void coldpair_camera_stop(const coldpair_camera *camera);
