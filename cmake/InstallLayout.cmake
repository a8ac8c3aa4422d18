# Where the module and its configs go. This runs at install time, since --prefix may differ from
# the prefix that the build was configured with. Install.cmake sets the hqc_* inputs.

cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX NORMALIZE OUTPUT_VARIABLE prefix)
string(REGEX REPLACE "/$" "" prefix "${prefix}")
cmake_path(ABSOLUTE_PATH hqc_config_folder BASE_DIRECTORY "${prefix}/" OUTPUT_VARIABLE config_folder)

string(FIND "${hqc_openssl_modules}" "${prefix}/" position)
if(prefix STREQUAL "/usr/local" OR position EQUAL 0)
    set(module_folder "${hqc_openssl_modules}")
else()
    cmake_path(ABSOLUTE_PATH hqc_prefix_modules BASE_DIRECTORY "${prefix}/"
               OUTPUT_VARIABLE module_folder)
endif()
set(module_path "${module_folder}/${hqc_module_file}")
cmake_path(GET module_folder RELATIVE_PART hqc_module_folder_from_root)

# The drafts have a folder of their own, so that installations can run side by side.
string(RANDOM unique)
set(drafts "${hqc_build}/CMakeFiles/install-${unique}")
foreach(name IN ITEMS openssl.cnf tls.cnf)
    configure_file("${hqc_examples}/${name}.in" "${drafts}/${name}" @ONLY)
    file(INSTALL "${drafts}/${name}" DESTINATION "${config_folder}")
endforeach()
file(REMOVE_RECURSE "${drafts}")
