/* Preloaded into an app, this moves its wall clock on by REA_CLOCK_SHIFT seconds.
 *
 * A time namespace cannot move the wall clock, and libfaketime breaks Python's timed waits. Here the other clocks are
 * left alone, and each deadline on the wall clock is moved back before the kernel sees it. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

/* Looks up the C library's own function `name`. Version GLIBC_2.3.2 is tried first, since where a function has two
 * versions, the older takes another kind of condition variable. */
#define REAL(name) \
    ({ \
        static __typeof__(name) *real; \
        if (!real) real = dlvsym(RTLD_NEXT, #name, "GLIBC_2.3.2"); \
        if (!real) real = dlsym(RTLD_NEXT, #name); \
        real; \
    })

static time_t shift;
static int (*read_clock)(clockid_t, struct timespec *);

__attribute__((constructor)) static void read_shift(void) {
    const char *seconds = getenv("REA_CLOCK_SHIFT");
    shift = seconds ? atol(seconds) : 0;
    read_clock = REAL(clock_gettime);
}

/* No clock that counts from the boot reaches a billion seconds, so a later deadline is on the wall clock. */
static struct timespec *moved_back(const struct timespec *deadline, struct timespec *copy) {
    *copy = *deadline;
    if (copy->tv_sec > 1000000000) copy->tv_sec -= shift;
    return copy;
}
#define BACK(deadline) moved_back(deadline, &(struct timespec){0})

/* Asks the kernel directly until the constructor has looked up the real clock_gettime. That lookup allocates, and an
 * allocator may read the clock as it starts. */
int clock_gettime(clockid_t clock, struct timespec *now) {
    int failed = read_clock ? read_clock(clock, now) : syscall(SYS_clock_gettime, clock, now);
    if (!failed && (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE)) now->tv_sec += shift;
    return failed;
}

int gettimeofday(struct timeval *volatile now, void *zone) {
    int failed = REAL(gettimeofday)(now, zone);
    if (!failed && now) now->tv_sec += shift;
    return failed;
}

time_t time(time_t *copy) {
    time_t now = REAL(time)(NULL) + shift;
    return copy ? *copy = now : now;
}

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *until, struct timespec *left) {
    return REAL(clock_nanosleep)(clock, flags, flags & TIMER_ABSTIME ? BACK(until) : until, left);
}

int pthread_cond_timedwait(pthread_cond_t *on, pthread_mutex_t *lock, const struct timespec *until) {
    return REAL(pthread_cond_timedwait)(on, lock, BACK(until));
}

int pthread_cond_clockwait(pthread_cond_t *on, pthread_mutex_t *lock, clockid_t clock, const struct timespec *until) {
    return REAL(pthread_cond_clockwait)(on, lock, clock, BACK(until));
}

int pthread_mutex_timedlock(pthread_mutex_t *lock, const struct timespec *until) {
    return REAL(pthread_mutex_timedlock)(lock, BACK(until));
}

int sem_timedwait(sem_t *on, const struct timespec *until) {
    return REAL(sem_timedwait)(on, BACK(until));
}
