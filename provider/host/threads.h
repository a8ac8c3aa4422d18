/* Each system's locks. One starts as MUTEX_INITIALIZER. */
#ifndef HOST_THREADS_H
#define HOST_THREADS_H

#include <stdint.h>

#ifdef _WIN32
#include <windows.h>

typedef SRWLOCK mutex;
#define MUTEX_INITIALIZER SRWLOCK_INIT
#define mutex_lock AcquireSRWLockExclusive
#define mutex_unlock ReleaseSRWLockExclusive
#define mutex_destroy(lock) ((void)(lock))
#define thread_number() ((uintptr_t)GetCurrentThreadId())
#else
#include <pthread.h>

typedef pthread_mutex_t mutex;
#define MUTEX_INITIALIZER PTHREAD_MUTEX_INITIALIZER
#define mutex_lock pthread_mutex_lock
#define mutex_unlock pthread_mutex_unlock
#define mutex_destroy pthread_mutex_destroy
#define thread_number() ((uintptr_t)pthread_self())
#endif

#endif
