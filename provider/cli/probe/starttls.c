/* The plain-text dialogues that lead to TLS in SMTP, IMAP and PostgreSQL. */
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/compiler.h"
#include "probe.h"
#include "system/sockets.h"

enum {
    MAX_DIALOGUE = 1 << 16, /* bytes from the server */
    LINE_CAPACITY = 128     /* a line's start says all that we need; the rest is dropped */
};

typedef struct {
    probe_result *result;
    const probe_server *server;
    int socket;
    double deadline;
    const char *awaited; /* for messages */
    size_t received;
    char line[LINE_CAPACITY];
} dialogue;

struct probe_protocol {
    const char *name;
    bool (*negotiate)(dialogue *talk);
};

/* Sending and receiving */

/* The requests are a few bytes each, for which a new socket always has room. */
static bool send_request(dialogue *talk, const void *request, size_t size, const char *awaited)
{
    talk->awaited = awaited;
    return send((socket_handle)talk->socket, request, (socket_size)size, 0) == (ssize_t)size ||
           probe_set_reason(talk->result, "the server closed the connection before its %s",
                            awaited);
}

static bool send_line(dialogue *talk, const char *line, const char *awaited)
{
    return send_request(talk, line, strlen(line), awaited);
}

/* One at a time, so that whatever follows the last reply is left for TLS to judge. */
static bool receive_byte(dialogue *talk, char *byte)
{
    ssize_t size;

    if (talk->received++ == MAX_DIALOGUE)
        return probe_set_reason(talk->result, "the server sent over %d bytes before TLS",
                                MAX_DIALOGUE);
    do {
        if (!probe_wait_for(talk->socket, POLLIN, talk->deadline))
            return probe_set_reason(talk->result, "no %s in %g s", talk->awaited,
                                    talk->server->timeout);
        size = recv((socket_handle)talk->socket, byte, 1, 0);
    } while (size < 0 && BIO_sock_should_retry(-1));
    return size == 1 ||
           probe_set_reason(talk->result, "the server closed the connection before its %s",
                            talk->awaited);
}

static bool receive_line(dialogue *talk)
{
    size_t length = 0;

    for (char byte = 0; receive_byte(talk, &byte);) {
        if (byte == '\n') {
            talk->line[length] = '\0';
            return true;
        }
        if (byte != '\r' && length < LINE_CAPACITY - 1)
            talk->line[length++] = byte;
    }
    return false;
}

static bool line_starts_with(const dialogue *talk, const char *start)
{
    return strncasecmp(talk->line, start, strlen(start)) == 0;
}

static bool expect(dialogue *talk, const char *start)
{
    return line_starts_with(talk, start) ||
           probe_set_reason(talk->result, "the server's %s is '%s', not '%s'", talk->awaited,
                            talk->line, start);
}

/* The protocols */

/* Each line of a reply but the last has a hyphen after its code. */
static bool receive_smtp_reply(dialogue *talk, const char *code)
{
    do {
        if (!receive_line(talk) || !expect(talk, code))
            return false;
    } while (talk->line[strlen(code)] == '-');
    return true;
}

/* RFC 5321, 4.1.3 and 4.1.4: a client that knows no full name for itself gives its address. */
static bool send_ehlo(dialogue *talk)
{
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    } own = {0};
    socklen_t size = sizeof(own);
    char address[INET6_ADDRSTRLEN], line[LINE_CAPACITY];

    if (getsockname((socket_handle)talk->socket, &own.any, &size) != 0)
        return probe_set_reason(talk->result, "%s", socket_error_text(socket_error()));

    const bool is_v6 = own.any.sa_family == AF_INET6;
    inet_ntop(own.any.sa_family, is_v6 ? (const void *)&own.v6.sin6_addr : &own.v4.sin_addr,
              address, sizeof(address));
    snprintf(line, sizeof(line), "EHLO [%s%s]\r\n", is_v6 ? "IPv6:" : "", address);
    return send_line(talk, line, "reply to EHLO");
}

/* RFC 3207. A server without the extension says so in its reply to STARTTLS. */
static bool negotiate_smtp(dialogue *talk)
{
    return receive_smtp_reply(talk, "220") && send_ehlo(talk) && receive_smtp_reply(talk, "250") &&
           send_line(talk, "STARTTLS\r\n", "reply to STARTTLS") && receive_smtp_reply(talk, "220");
}

/* RFC 9051. Untagged lines, which start with "*", may come before the reply with our tag. */
static bool negotiate_imap(dialogue *talk)
{
    if (!receive_line(talk) || !expect(talk, "* OK") ||
        !send_line(talk, "a STARTTLS\r\n", "reply to STARTTLS"))
        return false;
    do {
        if (!receive_line(talk))
            return false;
    } while (line_starts_with(talk, "* ") && !line_starts_with(talk, "* BYE"));
    return expect(talk, "a OK");
}

/* An SSLRequest is its length, 8, and the numbers 1234 and 5679. The reply is S or N. */
static bool negotiate_postgres(dialogue *talk)
{
    static const unsigned char request[] = {0, 0, 0, 8, 0x04, 0xD2, 0x16, 0x2F};

    if (!send_request(talk, request, sizeof(request), "reply to SSLRequest") ||
        !receive_byte(talk, &talk->line[0]))
        return false;
    if (talk->line[0] == 'N')
        return probe_set_reason(talk->result, "the server has TLS turned off");
    return expect(talk, "S");
}

static const probe_protocol protocols[] = {
    {"smtp", negotiate_smtp},
    {"imap", negotiate_imap},
    {"postgres", negotiate_postgres},
};

const probe_protocol *probe_protocol_by_name(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(protocols); i++)
        if (strcasecmp(name, protocols[i].name) == 0)
            return &protocols[i];
    return NULL;
}

bool probe_starttls(probe_result *result, const probe_server *server, int socket, double deadline)
{
    dialogue talk = {.result = result,
                     .server = server,
                     .socket = socket,
                     .deadline = deadline,
                     .awaited = "greeting"};

    return server->starttls->negotiate(&talk);
}
