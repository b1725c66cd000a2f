// Preloaded into a program, this makes /dev/null a V4L2 webcam that holds its caller to the kernel's order of calls.
// WEBCAM_FORMAT is its one pixel format, WEBCAM_FRAMES a file of frames (each after its size, as 4 bytes), and
// WEBCAM_FAULT one of "busy", "forbidden", "metadata" and "unplugged".
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <linux/videodev2.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { WIDTH = 640, HEIGHT = 480, ROW = 2 * WIDTH + 32, SIZE = ROW * HEIGHT, BUFFERS = 6 };

static int device = -1, has_format, is_streaming, is_between_frames, is_queued[BUFFERS];
static unsigned char *buffers[BUFFERS];
static FILE *frames;

static int has_fault(const char *name) { return strcmp(getenv("WEBCAM_FAULT") ?: "", name) == 0; }

static int fail(int reason) {
    errno = reason;
    return -1;
}

static int describe(struct v4l2_capability *about) {
    about->capabilities = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_META_CAPTURE | V4L2_CAP_STREAMING | V4L2_CAP_DEVICE_CAPS;
    about->device_caps = V4L2_CAP_STREAMING | (has_fault("metadata") ? V4L2_CAP_META_CAPTURE : V4L2_CAP_VIDEO_CAPTURE);
    return has_fault("forbidden") ? fail(EACCES) : 0;
}

static int set_format(struct v4l2_format *format) {
    if (has_fault("busy")) return fail(EBUSY);
    if (format->type != V4L2_BUF_TYPE_VIDEO_CAPTURE) return fail(EINVAL);
    format->fmt.pix = (struct v4l2_pix_format){.width = WIDTH, .height = HEIGHT, .bytesperline = ROW};
    memcpy(&format->fmt.pix.pixelformat, getenv("WEBCAM_FORMAT"), 4);
    has_format = 1;
    return 0;
}

static int dequeue(struct v4l2_buffer *buffer) {
    if (has_fault("unplugged")) return fail(ENODEV);
    if (!is_streaming) return fail(EINVAL);
    if (!(is_between_frames ^= 1)) return fail(EAGAIN);
    buffer->index = BUFFERS - 1;
    if (!is_queued[buffer->index] || !buffers[buffer->index]) return fail(EIO);
    is_queued[buffer->index] = 0;
    while (fread(&buffer->bytesused, 4, 1, frames) != 1) rewind(frames);
    return fread(buffers[buffer->index], buffer->bytesused, 1, frames) == 1 ? 0 : fail(EIO);
}

static int handle_buffer(unsigned request, struct v4l2_buffer *buffer) {
    if (buffer->type != V4L2_BUF_TYPE_VIDEO_CAPTURE || buffer->memory != V4L2_MEMORY_MMAP) return fail(EINVAL);
    if (request == VIDIOC_DQBUF) return dequeue(buffer);
    if (buffer->index >= BUFFERS) return fail(EINVAL);
    if (request == VIDIOC_QBUF) return is_queued[buffer->index]++ ? fail(EINVAL) : 0;
    buffer->length = SIZE;
    buffer->m.offset = 4096 * buffer->index;
    return 0;
}

int ioctl(int file, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *argument = va_arg(rest, void *);
    va_end(rest);
    switch (request) {
    case VIDIOC_QUERYCAP: device = file; return describe(argument);
    case VIDIOC_S_FMT: return set_format(argument);
    case VIDIOC_REQBUFS: ((struct v4l2_requestbuffers *)argument)->count = BUFFERS; return has_format ? 0 : fail(EINVAL);
    case VIDIOC_QUERYBUF:
    case VIDIOC_QBUF:
    case VIDIOC_DQBUF: return handle_buffer(request, argument);
    case VIDIOC_STREAMON: return (is_streaming = !!(frames = fopen(getenv("WEBCAM_FRAMES"), "rb"))) ? 0 : -1;
    case VIDIOC_STREAMOFF: return is_streaming = 0;
    default: return ((int (*)(int, unsigned long, void *))dlsym(RTLD_NEXT, "ioctl"))(file, request, argument);
    }
}

void *mmap(void *place, size_t size, int access, int flags, int file, off_t offset) {
    __typeof__(mmap) *real = dlsym(RTLD_NEXT, "mmap");
    if (file < 0 || file != device) return real(place, size, access, flags, file, offset);
    if (!(flags & MAP_SHARED) || access != (PROT_READ | PROT_WRITE) || size != SIZE) return MAP_FAILED;
    return buffers[offset / 4096] = real(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}
