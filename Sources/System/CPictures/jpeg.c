// libjpeg reports errors by longjmp, which must not cross Swift frames.
#include "CPictures.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

static void give_up(j_common_ptr decoder) { longjmp(*(jmp_buf *)decoder->client_data, 1); }

// A damaged picture may still hold a whole code, and the code has its own checksum.
static void ignore_warning(j_common_ptr decoder) { (void)decoder; }

// Each scan of a progressive picture costs a pass over all of it, and takes ten bytes to ask for. Cameras use about ten.
static void limit_scans(j_common_ptr decoder) {
    if (((j_decompress_ptr)decoder)->input_scan_number > 100) give_up(decoder);
}

int coldpair_read_jpeg(const uint8_t *bytes, size_t size, uint32_t *width, uint32_t *height, uint8_t *pixels) {
    struct jpeg_decompress_struct decoder = {0};
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress = {.progress_monitor = limit_scans};
    jmp_buf failure;
    decoder.err = jpeg_std_error(&errors);
    decoder.client_data = &failure;
    errors.error_exit = give_up;
    errors.output_message = ignore_warning;
    if (setjmp(failure)) {
        jpeg_destroy_decompress(&decoder);
        return 0;
    }
    jpeg_create_decompress(&decoder);
    decoder.progress = &progress;
    jpeg_mem_src(&decoder, bytes, size);
    jpeg_read_header(&decoder, TRUE);
    *width = decoder.image_width;
    *height = decoder.image_height;
    if (pixels) {
        decoder.out_color_space = JCS_GRAYSCALE;
        jpeg_start_decompress(&decoder);
        while (decoder.output_scanline < decoder.output_height) {
            JSAMPROW row = pixels + (size_t)decoder.output_scanline * decoder.output_width;
            jpeg_read_scanlines(&decoder, &row, 1);
        }
    }
    jpeg_destroy_decompress(&decoder);
    return 1;
}
