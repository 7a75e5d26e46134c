cmake_minimum_required(VERSION 3.16...3.31)
project(hashcycles VERSION 0.2.0 DESCRIPTION "Hashes and hash-based signatures" LANGUAGES C)

include(GNUInstallDirs)
include(cmake/options.cmake)

add_library(hashcycles_objects OBJECT)
include(cmake/backends.cmake)
include(cmake/parts.cmake)
hashcycles_require_wanted_parts()
hashcycles_write_config()

if(NOT HASHCYCLES_VERIFY_ONLY)
  list(APPEND sources ${HASHCYCLES_SUPPORT})
endif()
foreach(list IN ITEMS sources checks examples added_features)
  list(REMOVE_DUPLICATES ${list})
endforeach()
foreach(source IN LISTS sources)
  hashcycles_compile(${source})
endforeach()

# The headers' figures for the stack and the constant-time check assume
# optimised code, in a debug build too.
if(HASHCYCLES_OPTIMIZATION)
  separate_arguments(optimization UNIX_COMMAND "${HASHCYCLES_OPTIMIZATION}")
elseif(HASHCYCLES_VERIFY_ONLY)
  set(optimization -Os)
else()
  set(optimization -O2)
endif()

set(includes "${PROJECT_BINARY_DIR}/configured" "${PROJECT_SOURCE_DIR}/include")
list(JOIN added_features "|" added_features)
set_target_properties(hashcycles_objects PROPERTIES
  C_STANDARD 99 UNITY_BUILD OFF C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ${is_hosted})
target_include_directories(hashcycles_objects BEFORE PRIVATE ${includes})
target_compile_definitions(hashcycles_objects PRIVATE "HASHCYCLES_ADDED_FEATURES=${added_features}")
target_compile_options(hashcycles_objects PRIVATE
  ${optimization} -fno-strict-aliasing -ffunction-sections -fdata-sections)
if(optimization STREQUAL -O2 AND NOT CMAKE_C_FLAGS MATCHES -fsanitize)
  # src/base/secrets.h knows how large these frames are.
  target_compile_definitions(hashcycles_objects PRIVATE HASHCYCLES_USUAL_FRAMES)
elseif(optimization STREQUAL -Og)
  # There, gcc takes minutes for the unrolled lanes of BLAKE3, and makes megabytes of them.
  target_compile_definitions(hashcycles_objects PRIVATE DO_NOT_UNROLL)
endif()
if(NOT is_top_level)
  # The project above has chosen its warnings, and perhaps -Werror, for its own code.
  target_compile_options(hashcycles_objects PRIVATE -w)
endif()
if(HASHCYCLES_VERIFY_ONLY)
  target_include_directories(hashcycles_objects PRIVATE src/freestanding)
  # Without the last, clang calls __aeabi_memcpy and its kin, which a boot loader may lack.
  target_compile_options(hashcycles_objects PRIVATE -ffreestanding -fno-stack-protector
    -U_FORTIFY_SOURCE "$<$<C_COMPILER_ID:Clang>:SHELL:-meabi gnu>")
elseif(is_hosted)
  # At a first call through the PLT, the dynamic linker would save registers with secrets.
  target_compile_options(hashcycles_objects PRIVATE -fno-plt -DHASHCYCLES_NO_PLT)
endif()

set(has_threads OFF)
if(is_hosted AND NOT WIN32 AND NOT CMAKE_SYSTEM_NAME STREQUAL WASI)
  set(has_threads ON)
  set(THREADS_PREFER_PTHREAD_FLAG ON)
  find_package(Threads REQUIRED)
endif()

set(kinds "")
foreach(KIND IN ITEMS STATIC SHARED)
  if(NOT HASHCYCLES_${KIND})
    continue()
  endif()
  string(TOLOWER ${KIND} kind)
  list(APPEND kinds ${kind})
  add_library(hashcycles_${kind} ${KIND} $<TARGET_OBJECTS:hashcycles_objects>)
  add_library(hashcycles::${kind} ALIAS hashcycles_${kind})
  # The package's files name the library, and its debug build is optimised like any other.
  set_target_properties(hashcycles_${kind} PROPERTIES
    OUTPUT_NAME hashcycles DEBUG_POSTFIX "" EXPORT_NAME ${kind})
  target_include_directories(hashcycles_${kind} INTERFACE
    "$<BUILD_INTERFACE:${includes}>" $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  if(has_threads)
    target_link_libraries(hashcycles_${kind} PRIVATE Threads::Threads)
  endif()
endforeach()

list(GET kinds 0 default_kind)
if(HASHCYCLES_SHARED)
  # This rises only when a program that is already linked would stop working.
  set(abi 2)
  # Some of the parts must not be loaded in the place of all, or of others.
  if(NOT parts STREQUAL all_parts)
    string(MD5 digest "${parts}")
    string(SUBSTRING ${digest} 0 8 digest)
    string(APPEND abi "-${digest}")
    if(WIN32)
      set_target_properties(hashcycles_shared PROPERTIES RUNTIME_OUTPUT_NAME hashcycles-${digest})
    endif()
  endif()
  set_target_properties(hashcycles_shared PROPERTIES
    VERSION ${abi}.${PROJECT_VERSION} SOVERSION ${abi}
    MACHO_COMPATIBILITY_VERSION 2 MACHO_CURRENT_VERSION 2)
  if(MINGW) # Its linker exports hidden names too. Some linkers take no version script.
    set(script "${PROJECT_BINARY_DIR}/private.map")
    file(WRITE "${script}" "{ local: hashcycles_private_*; };")
    set(CMAKE_REQUIRED_LINK_OPTIONS "LINKER:--version-script=${script}")
    include(CheckCSourceCompiles)
    check_c_source_compiles("int main(void) { return 0; }" HASHCYCLES_VERSION_SCRIPT_WORKS)
    if(HASHCYCLES_VERSION_SCRIPT_WORKS)
      target_link_options(hashcycles_shared PRIVATE "${CMAKE_REQUIRED_LINK_OPTIONS}")
    endif()
  endif()
  if(BUILD_SHARED_LIBS)
    set(default_kind shared)
  endif()
endif()
add_library(hashcycles::hashcycles ALIAS hashcycles_${default_kind})

if(HASHCYCLES_PROGRAMS)
  if(CMAKE_SYSTEM_NAME STREQUAL WASI)
    add_link_options(-Wl,-z,stack-size=262144) # One call may take all of the usual 64 KB.
  endif()
  foreach(source IN LISTS examples)
    get_filename_component(example ${source} NAME_WE)
    add_executable(${example} ${source})
    target_link_libraries(${example} PRIVATE hashcycles::hashcycles)
  endforeach()
  add_executable(self_test tests/self_test.c ${checks})
  target_link_libraries(self_test PRIVATE hashcycles::hashcycles)
  enable_testing()
  add_test(NAME self_test COMMAND self_test)
endif()

if(HASHCYCLES_INSTALL)
  include(cmake/install.cmake)
endif()
