/* Preloaded into a program, this sets its wall clock by the file that REA_CLOCK names. `clock.rs` writes that file.
 *
 * A time namespace cannot move the wall clock, and libfaketime breaks Python's timed waits. Here the other clocks are
 * left alone, and each deadline on the wall clock is moved back before the kernel sees it. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/futex.h>
#include <pthread.h>
#include <semaphore.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <threads.h>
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

/* Calls the kernel with no lookup. A lookup allocates, and an allocator may read the clock as it starts. */
static long kernel(long number, long a, long b, long c, long d, long e, long f) {
#if defined(__x86_64__)
    long result;
    register long r10 __asm__("r10") = d, r8 __asm__("r8") = e, r9 __asm__("r9") = f;
    __asm__ volatile("syscall"
                     : "=a"(result)
                     : "a"(number), "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9)
                     : "rcx", "r11", "memory");
#elif defined(__aarch64__)
    register long x8 __asm__("x8") = number, x0 __asm__("x0") = a, x1 __asm__("x1") = b, x2 __asm__("x2") = c;
    register long x3 __asm__("x3") = d, x4 __asm__("x4") = e, x5 __asm__("x5") = f;
    __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5) : "memory");
    long result = x0;
#else
#error "rea runs on amd64 and arm64"
#endif
    if (result >= 0 || result < -4095) return result;
    errno = -result;
    return -1;
}

/* Returns the position in `env` of the entry that starts with `name`, such as "TZ=", or -1. */
static int find(char *const env[], const char *name) {
    for (int at = 0; env && env[at]; at++)
        if (!strncmp(env[at], name, strlen(name))) return at;
    return -1;
}

/* ---- The time ---- */

/* The clock is `shift` seconds ahead. Unless `span` is 0, it stays within the `span` seconds from `first`. */
struct setting {
    int64_t shift, first, span;
};
static const volatile struct setting *setting;
static int (*read_clock)(clockid_t, struct timespec *);

/* The file is mapped, so that a reset sets the clock of a program that is running. */
static void map_setting(void) {
    int at = find(environ, "REA_CLOCK="), errno_before = errno;
    if (at < 0) return;
    long file = kernel(SYS_openat, AT_FDCWD, (long)(strchr(environ[at], '=') + 1), O_RDONLY | O_CLOEXEC, 0, 0, 0);
    if (file >= 0) {
        long mapped = kernel(SYS_mmap, 0, sizeof *setting, PROT_READ, MAP_SHARED, file, 0);
        if (mapped != -1) setting = (void *)mapped;
        kernel(SYS_close, file, 0, 0, 0, 0, 0);
    }
    errno = errno_before;
}

static time_t shown(time_t real) {
    /* Another library's constructor may read the clock before this one's has run. */
    if (!setting && !read_clock) map_setting();
    if (!setting) return real;
    int64_t first = setting->first, span = setting->span, moved = real + setting->shift;
    return span ? first + ((moved - first) % span + span) % span : moved;
}

static int read_real(clockid_t clock, struct timespec *now) {
    return read_clock ? read_clock(clock, now) : kernel(SYS_clock_gettime, clock, (long)now, 0, 0, 0, 0);
}

static int read_shown(clockid_t clock, struct timespec *now) {
    int failed = read_real(clock, now);
    if (!failed && (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE)) now->tv_sec = shown(now->tv_sec);
    return failed;
}

int clock_gettime(clockid_t clock, struct timespec *now) { return read_shown(clock, now); }

int timespec_get(struct timespec *now, int base) {
    return base == TIME_UTC && !read_shown(CLOCK_REALTIME, now) ? base : 0;
}

int gettimeofday(struct timeval *volatile now, void *zone) {
    struct timespec exact;
    if (zone) memset(zone, 0, sizeof(struct timezone));
    if (now && !read_shown(CLOCK_REALTIME, &exact)) *now = (struct timeval){exact.tv_sec, exact.tv_nsec / 1000};
    return 0;
}

time_t time(time_t *copy) {
    struct timespec now;
    read_shown(CLOCK_REALTIME, &now);
    return copy ? *copy = now.tv_sec : now.tv_sec;
}

/* ---- Deadlines ---- */

/* No clock that counts from the boot reaches 28 years, so a later deadline is on the wall clock. */
static const struct timespec *moved_back(const struct timespec *deadline, struct timespec *copy) {
    struct timespec now;
    if (!deadline || deadline->tv_sec < 900000000 || deadline->tv_sec > INT64_MAX / 2) return deadline;
    read_real(CLOCK_REALTIME, &now);
    *copy = (struct timespec){deadline->tv_sec - (shown(now.tv_sec) - now.tv_sec), deadline->tv_nsec};
    return copy;
}
#define BACK(deadline) moved_back(deadline, &(struct timespec){0})
#define TIMER_BACK(flags, timer) \
    ((flags) & TIMER_ABSTIME ? &(struct itimerspec){(timer)->it_interval, *BACK(&(timer)->it_value)} : (timer))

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

int pthread_mutex_clocklock(pthread_mutex_t *lock, clockid_t clock, const struct timespec *until) {
    return REAL(pthread_mutex_clocklock)(lock, clock, BACK(until));
}

int pthread_rwlock_timedrdlock(pthread_rwlock_t *lock, const struct timespec *until) {
    return REAL(pthread_rwlock_timedrdlock)(lock, BACK(until));
}

int pthread_rwlock_timedwrlock(pthread_rwlock_t *lock, const struct timespec *until) {
    return REAL(pthread_rwlock_timedwrlock)(lock, BACK(until));
}

int pthread_timedjoin_np(pthread_t thread, void **result, const struct timespec *until) {
    return REAL(pthread_timedjoin_np)(thread, result, BACK(until));
}

int cnd_timedwait(cnd_t *on, mtx_t *lock, const struct timespec *until) {
    return REAL(cnd_timedwait)(on, lock, BACK(until));
}

int sem_timedwait(sem_t *on, const struct timespec *until) { return REAL(sem_timedwait)(on, BACK(until)); }

int sem_clockwait(sem_t *on, clockid_t clock, const struct timespec *until) {
    return REAL(sem_clockwait)(on, clock, BACK(until));
}

int timerfd_settime(int timer, int flags, const struct itimerspec *next, struct itimerspec *last) {
    return REAL(timerfd_settime)(timer, flags, TIMER_BACK(flags, next), last);
}

int timer_settime(timer_t timer, int flags, const struct itimerspec *next, struct itimerspec *last) {
    return REAL(timer_settime)(timer, flags, TIMER_BACK(flags, next), last);
}

/* C++'s futures, among others, give the kernel their deadlines themselves. */
long syscall(long number, ...) {
    long given[6];
    struct timespec copy;
    va_list list;
    va_start(list, number);
    for (int at = 0; at < 6; at++) given[at] = va_arg(list, long);
    va_end(list);
    if (number == SYS_clock_gettime) return read_shown(given[0], (void *)given[1]);
    if (number == SYS_futex && given[1] & FUTEX_CLOCK_REALTIME) given[3] = (long)moved_back((void *)given[3], &copy);
    return kernel(number, given[0], given[1], given[2], given[3], given[4], given[5]);
}

/* ---- Children ----
 *
 * A launcher may clear the environment, or set LD_PRELOAD for a library of its own. What the clock needs is put back.
 * This may run between `vfork` and `exec`, where nothing may be allocated or looked up. */

static char clock_entry[PATH_MAX], zone_entry[PATH_MAX], library[PATH_MAX];
static __typeof__(execve) *real_execve, *real_execvpe;
static __typeof__(posix_spawn) *real_spawn, *real_spawnp;

__attribute__((constructor)) static void begin(void) {
    int clock = find(environ, "REA_CLOCK="), zone = find(environ, "TZ=");
    if (!setting) map_setting();
    if (setting && clock >= 0) {
        snprintf(clock_entry, sizeof clock_entry, "%s", environ[clock]);
        snprintf(library, sizeof library, "%s.so", strchr(environ[clock], '=') + 1);
    }
    if (zone >= 0) snprintf(zone_entry, sizeof zone_entry, "%s", environ[zone]);
    read_clock = dlsym(RTLD_NEXT, "clock_gettime");
    real_execve = dlsym(RTLD_NEXT, "execve");
    real_execvpe = dlsym(RTLD_NEXT, "execvpe");
    real_spawn = dlsym(RTLD_NEXT, "posix_spawn");
    real_spawnp = dlsym(RTLD_NEXT, "posix_spawnp");
}

static size_t count_of(char *const env[]) {
    size_t count = 0;
    while (env && env[count]) count++;
    return count;
}

/* Copies `env` into `copy`, which has room for four more entries. `preload` has room for 2 * PATH_MAX bytes. */
static char *const *with_clock(char *const env[], char *copy[], char *preload) {
    /* A sandbox inside the computer may not see the library. */
    if (!*library || access(library, R_OK)) return env;
    size_t count = count_of(env);
    for (size_t at = 0; at < count; at++) copy[at] = env[at];
    int others = find(env, "LD_PRELOAD=");
    if (others < 0) {
        strcpy(stpcpy(preload, "LD_PRELOAD="), library);
        copy[count++] = preload;
    } else if (!strstr(env[others], library) && strlen(env[others]) < PATH_MAX) {
        strcpy(stpcpy(stpcpy(preload, env[others]), ":"), library);
        copy[others] = preload;
    }
    if (find(env, "REA_CLOCK=") < 0) copy[count++] = clock_entry;
    if (*zone_entry && find(env, "TZ=") < 0) copy[count++] = zone_entry;
    copy[count] = NULL;
    return copy;
}

/* Calls a function that starts a program, with `env` after its other arguments. */
#define START(function, env, ...) \
    char *copy[count_of(env) + 4], preload[2 * PATH_MAX]; \
    if (!function) begin(); \
    return function(__VA_ARGS__, with_clock(env, copy, preload))

int execve(const char *path, char *const words[], char *const env[]) { START(real_execve, env, path, words); }
int execv(const char *path, char *const words[]) { START(real_execve, environ, path, words); }
int execvpe(const char *name, char *const words[], char *const env[]) { START(real_execvpe, env, name, words); }
int execvp(const char *name, char *const words[]) { START(real_execvpe, environ, name, words); }

int posix_spawn(pid_t *pid, const char *path, const posix_spawn_file_actions_t *files, const posix_spawnattr_t *how,
                char *const words[], char *const env[]) {
    START(real_spawn, env, pid, path, files, how, words);
}

int posix_spawnp(pid_t *pid, const char *name, const posix_spawn_file_actions_t *files, const posix_spawnattr_t *how,
                 char *const words[], char *const env[]) {
    START(real_spawnp, env, pid, name, files, how, words);
}
