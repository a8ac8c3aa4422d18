/* One TLS 1.3 handshake with a server on the network, within a time limit. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <openssl/err.h>

#include "bench.h"
#include "probe.h"
#include "report.h"
#include "system/process.h"
#include "system/sockets.h"
#include "tls.h"

bool probe_set_reason(probe_result *result, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(result->reason, sizeof(result->reason), format, arguments);
    va_end(arguments);
    return false;
}

/* The name */

static char lookup_message[1024];
static unsigned lookup_message_length;

static void abandon_lookup(int signal_number)
{
    const ssize_t written = write(STDERR_FILENO, lookup_message, lookup_message_length);

    (void)signal_number, (void)written;
    _exit(EXIT_FAILURE);
}

/* The resolver takes no time limit and cannot be interrupted, so a timer ends the program. */
static void start_lookup_timer(const probe_server *server)
{
    char address[512];

    snprintf(lookup_message, sizeof(lookup_message),
             "hqctool: cannot connect to %s: no answer to the look-up of its name in %g s\n",
             report_escape(address, sizeof(address), server->address), server->timeout);
    lookup_message_length = (unsigned)strlen(lookup_message);
    process_set_timer(server->timeout, abandon_lookup);
}

bool probe_look_up(probe_server *server, probe_result *failure)
{
    const double start = bench_seconds();
    const char *detail = "";

    ERR_clear_error();
    start_lookup_timer(server);
    const bool found = BIO_lookup(server->host, server->port, BIO_LOOKUP_CLIENT, AF_UNSPEC,
                                  SOCK_STREAM, &server->addresses) == 1;
    process_set_timer(0, abandon_lookup);
    server->lookup_seconds = bench_seconds() - start;

    ERR_peek_last_error_data(&detail, NULL);
    if (!found) {
        *failure = (probe_result){.outcome = PROBE_UNREACHABLE};
        probe_set_reason(failure, "%s", detail[0] != '\0' ? detail : report_openssl_reason());
    }
    return found;
}

/* The connection */

bool probe_wait_for(int socket, short event, double deadline)
{
    struct pollfd watched = {(socket_handle)socket, event, 0};
    const double left = deadline - bench_seconds();

    return left > 0 && socket_poll(&watched, 1, (int)(left * 1000) + 1) == 1;
}

/* A socket that does not block; or -1, with the cause in `*error`. */
static int connect_to(const BIO_ADDRINFO *address, double deadline, int *error)
{
    const int connection = BIO_socket(BIO_ADDRINFO_family(address), SOCK_STREAM, 0, 0);

    if (connection < 0 || (BIO_connect(connection, BIO_ADDRINFO_address(address),
                                       BIO_SOCK_NONBLOCK | BIO_SOCK_NODELAY) != 1 &&
                           !BIO_sock_should_retry(-1)))
        *error = socket_error();
    else
        *error = probe_wait_for(connection, POLLOUT, deadline) ? BIO_sock_error(connection)
                                                               : SOCKET_TIMED_OUT;
    ERR_clear_error();
    if (*error == 0)
        return connection;
    if (connection >= 0)
        BIO_closesocket(connection);
    return -1;
}

/* The addresses share the time that is left, so that a dead one cannot use it all. */
static int connect_to_any(probe_result *result, const BIO_ADDRINFO *addresses, double deadline)
{
    int connection = -1, error = 0, left = 0;

    for (const BIO_ADDRINFO *next = addresses; next != NULL; next = BIO_ADDRINFO_next(next))
        left++;
    for (; left > 0 && connection < 0; left--, addresses = BIO_ADDRINFO_next(addresses)) {
        const double now = bench_seconds();
        connection = connect_to(addresses, now + (deadline - now) / left, &error);
    }
    if (connection < 0)
        probe_set_reason(result, "%s", socket_error_text(error));
    return connection;
}

/* The handshake */

/*
 * The revisions' shares have the same sizes, and decapsulation never fails. So two ends that give
 * one code point to different revisions derive different keys, and the first sealed record shows
 * it.
 */
static void explain_bad_record_mac(probe_result *result)
{
    tls_group group;
    const bool is_hqc =
        tls_find_group_by_code_point(&group, result->hellos.answer.code_point) && group.is_ours;

    if (is_hqc)
        probe_set_reason(result,
                         "bad record MAC: the two ends may speak different revisions of HQC "
                         "under the code point 0x%04X",
                         group.code_point);
    else
        probe_set_reason(result, "bad record MAC");
}

static void explain_failure(probe_result *result, const probe_server *server)
{
    const unsigned long error = ERR_peek_error();
    const int code = ERR_GET_LIB(error) == ERR_LIB_SSL ? ERR_GET_REASON(error) : 0;

    if (code == SSL_R_DECRYPTION_FAILED_OR_BAD_RECORD_MAC ||
        code == SSL_AD_REASON_OFFSET + SSL_AD_BAD_RECORD_MAC) {
        explain_bad_record_mac(result);
    } else if (code >= SSL_AD_REASON_OFFSET && code <= SSL_AD_REASON_OFFSET + UINT8_MAX) {
        result->outcome = PROBE_REFUSED;
        result->alert = code - SSL_AD_REASON_OFFSET;
        probe_set_reason(result, "%s", SSL_alert_desc_string_long(result->alert));
    } else if (error == 0 || ERR_SYSTEM_ERROR(error) ||
               code == SSL_R_UNEXPECTED_EOF_WHILE_READING) {
        probe_set_reason(result, "the server closed the connection");
    } else if (result->hellos.answer.code_point == 0) {
        probe_set_reason(result, "the answer is not TLS 1.3 (%s)%s", report_openssl_reason(),
                         server->starttls == NULL ? "; a mail server may need -starttls" : "");
    } else {
        probe_set_reason(result, "%s", report_openssl_reason());
    }
}

/*
 * SSL_connect returns only when it runs out of input, which a server that keeps talking never lets
 * it. So from the deadline on, the socket seems to have nothing to read.
 */
static long stop_reading_at_deadline(BIO *socket, int operation, const char *data, size_t size,
                                     int number, long long_number, int status,
                                     size_t *done) /* NOLINT(readability-non-const-parameter) */
{
    const double *deadline = (const void *)BIO_get_callback_arg(socket);

    (void)data, (void)size, (void)number, (void)long_number, (void)done;
    if (operation != BIO_CB_READ || bench_seconds() < *deadline)
        return status;
    BIO_set_retry_read(socket);
    return -1;
}

static void run_handshake(probe_result *result, const probe_server *server, SSL *client,
                          double deadline)
{
    const double start = bench_seconds();

    for (int status; (status = SSL_connect(client)) != 1;) {
        const int need = SSL_get_error(client, status);
        if (need != SSL_ERROR_WANT_READ && need != SSL_ERROR_WANT_WRITE) {
            explain_failure(result, server);
            return;
        }
        if (!probe_wait_for(SSL_get_fd(client), need == SSL_ERROR_WANT_READ ? POLLIN : POLLOUT,
                            deadline)) {
            probe_set_reason(result, "%s in %g s",
                             BIO_number_read(SSL_get_rbio(client)) == 0
                                 ? "no answer"
                                 : "the server did not finish",
                             server->timeout);
            return;
        }
    }
    result->seconds = bench_seconds() - start;
    result->outcome = PROBE_ACCEPTED;
}

static void start_tls(probe_result *result, const probe_server *server, SSL_CTX *context,
                      int connection, double deadline)
{
    SSL *client = SSL_new(context);

    if (client != NULL && SSL_set_fd(client, connection) == 1 &&
        (server->name[0] == '\0' || SSL_set_tlsext_host_name(client, server->name) == 1)) {
        BIO_set_callback_ex(SSL_get_rbio(client), stop_reading_at_deadline);
        BIO_set_callback_arg(SSL_get_rbio(client), (char *)&deadline);
        hello_watch(client, &result->hellos);
        run_handshake(result, server, client, deadline);
        result->sent = (size_t)BIO_number_written(SSL_get_rbio(client));
        result->received = (size_t)BIO_number_read(SSL_get_rbio(client));
        if (result->outcome == PROBE_ACCEPTED)
            SSL_shutdown(client);
    } else {
        probe_set_reason(result, "%s", report_openssl_reason());
    }
    ERR_clear_error();
    SSL_free(client);
}

void probe_handshake(probe_result *result, probe_server *server, SSL_CTX *context)
{
    const double deadline = bench_seconds() + server->timeout - server->lookup_seconds;

    server->lookup_seconds = 0;
    *result = (probe_result){.outcome = PROBE_UNREACHABLE};
    const int connection = connect_to_any(result, server->addresses, deadline);
    if (connection < 0)
        return;

    result->outcome = PROBE_FAILED;
    if (server->starttls == NULL || probe_starttls(result, server, connection, deadline))
        start_tls(result, server, context, connection, deadline);
    BIO_closesocket(connection);
}
