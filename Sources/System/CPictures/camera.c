// Video capture by V4L2's memory-mapped streaming, whose request numbers and unions Swift cannot import.
// Each function that returns an int returns -1 and sets errno on failure.
#include "CPictures.h"

#include <errno.h>
#include <linux/videodev2.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

static int ask(int device, unsigned long request, void *argument) {
    int status;
    do status = ioctl(device, request, argument);
    while (status == -1 && errno == EINTR);
    return status;
}

static int fail(int reason) {
    errno = reason;
    return -1;
}

static struct v4l2_buffer buffer_at(uint32_t index) {
    return (struct v4l2_buffer){.index = index, .type = V4L2_BUF_TYPE_VIDEO_CAPTURE, .memory = V4L2_MEMORY_MMAP};
}

static int check_capabilities(int device) {
    const uint32_t needed = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING;
    struct v4l2_capability about = {0};
    if (ask(device, VIDIOC_QUERYCAP, &about) == -1) return -1;
    // A webcam has a second node for metadata, and only device_caps tells the two apart.
    uint32_t has = about.capabilities & V4L2_CAP_DEVICE_CAPS ? about.device_caps : about.capabilities;
    return (has & needed) == needed ? 0 : fail(ENOTTY);
}

// A driver answers a format that it lacks with one that it has, and most with no error.
static int choose_format(coldpair_camera *camera) {
    const uint32_t wanted[] = {V4L2_PIX_FMT_YUYV, V4L2_PIX_FMT_MJPEG};
    for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++) {
        struct v4l2_format format = {
            .type = V4L2_BUF_TYPE_VIDEO_CAPTURE,
            .fmt.pix = {.width = camera->width, .height = camera->height, .pixelformat = wanted[i]},
        };
        int status = ask(camera->device, VIDIOC_S_FMT, &format);
        if (status == -1 && errno != EINVAL) return -1;
        if (status == -1 || format.fmt.pix.pixelformat != wanted[i]) continue;
        camera->width = format.fmt.pix.width;
        camera->height = format.fmt.pix.height;
        camera->bytes_per_row = format.fmt.pix.bytesperline;
        camera->is_jpeg = wanted[i] == V4L2_PIX_FMT_MJPEG;
        return 0;
    }
    return fail(ENOTSUP);
}

static int map_buffers(coldpair_camera *camera) {
    struct v4l2_requestbuffers granted = {
        .count = 4, .type = V4L2_BUF_TYPE_VIDEO_CAPTURE, .memory = V4L2_MEMORY_MMAP};
    if (ask(camera->device, VIDIOC_REQBUFS, &granted) == -1) return errno == EINVAL ? fail(ENOTSUP) : -1;
    // A driver grants more than was asked if it cannot work with fewer.
    for (uint32_t index = 0; index < granted.count && index < COLDPAIR_CAMERA_BUFFERS; index++) {
        struct v4l2_buffer buffer = buffer_at(index);
        if (ask(camera->device, VIDIOC_QUERYBUF, &buffer) == -1) return -1;
        // We only read, but some drivers map nothing that is not writable too.
        void *start = mmap(NULL, buffer.length, PROT_READ | PROT_WRITE, MAP_SHARED, camera->device, buffer.m.offset);
        if (start == MAP_FAILED) return -1;
        camera->buffers[index].start = start;
        camera->buffers[index].size = buffer.length;
        camera->buffer_count = index + 1;
        if (ask(camera->device, VIDIOC_QBUF, &buffer) == -1) return -1;
    }
    return camera->buffer_count > 0 ? 0 : fail(ENOMEM);
}

int coldpair_camera_start(coldpair_camera *camera) {
    int type = V4L2_BUF_TYPE_VIDEO_CAPTURE;
    if (check_capabilities(camera->device) == -1 || choose_format(camera) == -1 || map_buffers(camera) == -1) return -1;
    return ask(camera->device, VIDIOC_STREAMON, &type);
}

int coldpair_camera_borrow(const coldpair_camera *camera, const uint8_t **bytes, size_t *size) {
    struct v4l2_buffer buffer = buffer_at(0);
    if (ask(camera->device, VIDIOC_DQBUF, &buffer) == -1) return -1;
    if (buffer.index >= camera->buffer_count || buffer.bytesused > camera->buffers[buffer.index].size) return fail(EIO);
    *bytes = camera->buffers[buffer.index].start;
    *size = buffer.bytesused;
    return (int)buffer.index;
}

int coldpair_camera_give_back(const coldpair_camera *camera, int index) {
    struct v4l2_buffer buffer = buffer_at((uint32_t)index);
    return ask(camera->device, VIDIOC_QBUF, &buffer);
}

void coldpair_camera_stop(const coldpair_camera *camera) {
    int type = V4L2_BUF_TYPE_VIDEO_CAPTURE;
    ask(camera->device, VIDIOC_STREAMOFF, &type);
    for (uint32_t i = 0; i < camera->buffer_count; i++) munmap(camera->buffers[i].start, camera->buffers[i].size);
}
