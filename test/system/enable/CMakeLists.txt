# What a config decides for a TLS program. The suites find it beside hqctool and openssl.
add_executable(tls_view tls_view.c)
target_link_libraries(tls_view PRIVATE OpenSSL::SSL)
set_target_properties(tls_view PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${programs})
