#include <gif_lib.h>
#include <png.h>
#include <qrencode.h>
#include <stddef.h>
#include <stdint.h>
#include <zbar.h>

/// Reads a JPEG's size and, unless `pixels` is NULL, its width * height grey pixels. Returns 0 on failure.
int coldpair_read_jpeg(const uint8_t *bytes, size_t size, uint32_t *width, uint32_t *height, uint8_t *pixels);

static const uint32_t COLDPAIR_PNG_GREY = PNG_FORMAT_GRAY;
static const uint32_t COLDPAIR_ZBAR_GREY = zbar_fourcc('Y', '8', '0', '0');
