# Keeps the list of the installed files in the installation, for "./run uninstall", since the
# build folder may be gone by then. This runs last at install time, after any component.

if(NOT "$ENV{DESTDIR}" STREQUAL "")
    return() # a package manager keeps its own list
endif()

cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX NORMALIZE OUTPUT_VARIABLE prefix)
cmake_path(APPEND prefix share/hqc-provider/installed-files OUTPUT_VARIABLE record)
set(files "")
if(EXISTS "${record}") # from another component, or an earlier version
    file(STRINGS "${record}" files ENCODING UTF-8)
endif()
foreach(file IN LISTS CMAKE_INSTALL_MANIFEST_FILES)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    list(APPEND files "${file}")
endforeach()
list(REMOVE_DUPLICATES files)
list(JOIN files "\n" lines)
file(WRITE "${record}" "${lines}\n")
file(CHMOD "${record}" PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${record}")
