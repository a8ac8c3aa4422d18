/* What OpenSSL's BIO calls leave to each system's sockets. */
#ifndef CLI_SYSTEM_SOCKETS_H
#define CLI_SYSTEM_SOCKETS_H

#include <stdbool.h>
#include <stddef.h>

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>

typedef SOCKET socket_handle;
typedef int socket_size;
#define SOCKET_TIMED_OUT WSAETIMEDOUT
#define socket_error WSAGetLastError
#define socket_poll WSAPoll
#define socket_error_text gai_strerrorA /* which gives any error's text */
#else
#include <arpa/inet.h>
#include <errno.h>
#include <netinet/in.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>

typedef int socket_handle;
typedef size_t socket_size;
#define SOCKET_TIMED_OUT ETIMEDOUT
#define socket_error() errno
#define socket_poll poll
#define socket_error_text strerror
#endif

#endif
