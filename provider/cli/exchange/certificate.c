/* Whether a key's certificate still allows encryption to it. Its chain is not verified. */
#include <stdio.h>
#include <time.h>

#include <openssl/err.h>
#include <openssl/x509v3.h>

#include "exchange.h"
#include "report.h"

static void warn_of_date(const char *name, const char *fault, const ASN1_TIME *time)
{
    char date[32] = "an unreadable date";
    struct tm fields;

    if (ASN1_TIME_to_tm(time, &fields) == 1)
        strftime(date, sizeof(date), "%Y-%m-%d %H:%M UTC", &fields);
    report_error("warning: the certificate in %s %s %s", name, fault, date);
}

/* If `name` is not NULL, it reports each fault. */
static bool is_fit(X509 *certificate, const char *name)
{
    const ASN1_TIME *start = X509_get0_notBefore(certificate);
    const ASN1_TIME *end = X509_get0_notAfter(certificate);
    const time_t now = time(NULL);
    const bool is_early = ASN1_TIME_cmp_time_t(start, now) > 0;
    const bool is_late = ASN1_TIME_cmp_time_t(end, now) < 0;
    /* With no keyUsage, every bit is set. */
    const bool may_encrypt = (X509_get_key_usage(certificate) & KU_KEY_ENCIPHERMENT) != 0;

    if (name != NULL && is_early)
        warn_of_date(name, "is not valid before", start);
    if (name != NULL && is_late)
        warn_of_date(name, "has expired: it was valid until", end);
    if (name != NULL && !may_encrypt)
        report_error("warning: the certificate in %s does not allow encryption: its keyUsage "
                     "lacks keyEncipherment",
                     name);
    return !is_early && !is_late && may_encrypt;
}

void certificate_warn(const key_file *file)
{
    X509 *chosen = NULL;

    /* A renewed certificate may be kept beside the old one, in either order. */
    for (int i = 0; i < sk_X509_num(file->certificates); i++) {
        X509 *certificate = sk_X509_value(file->certificates, i);

        if (EVP_PKEY_eq(X509_get0_pubkey(certificate), file->key) == 1 &&
            (chosen == NULL || is_fit(certificate, NULL)))
            chosen = certificate;
    }
    if (chosen != NULL)
        is_fit(chosen, file->contents.name);
    ERR_clear_error();
}
