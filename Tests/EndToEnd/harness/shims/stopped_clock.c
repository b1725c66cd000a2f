// Preloaded into a program, this keeps its clock at the start of 2001, as on a machine whose battery is flat.
#include <time.h>

// Compiling with -DMOMENT=SECONDS stops it at another time.
#ifndef MOMENT
#define MOMENT 978307200
#endif

time_t time(time_t *result) {
    const time_t moment = MOMENT;
    if (result) *result = moment;
    return moment;
}
