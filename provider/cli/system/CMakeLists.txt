if(WIN32)
    target_sources(hqctool PRIVATE commands_windows.c files_windows.c process_windows.c hqctool.rc)
    target_link_libraries(hqctool PRIVATE ws2_32 winpthread) # the second for clock_gettime
    return()
endif()

target_sources(hqctool PRIVATE files_posix.c process_posix.c)
if(APPLE)
    target_sources(hqctool PRIVATE macos.c)
elseif(CMAKE_SYSTEM_NAME STREQUAL FreeBSD)
    target_sources(hqctool PRIVATE freebsd.c)
else()
    target_sources(hqctool PRIVATE linux.c)
endif()
