// Preloaded into a program, this keeps its clock at the start of 2001, as on a machine whose battery is flat.
#include <time.h>

time_t time(time_t *result) {
    const time_t moment = 978307200;
    if (result) *result = moment;
    return moment;
}
