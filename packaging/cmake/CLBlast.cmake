# Provides the target `clblast`. Versions before 1.6.3 compute wrong products on some Intel GPUs, so 1.6.3
# is built from source where that can be reached. Otherwise an installed one serves; results record its
# version, and the agreement check refuses a verdict if it computes wrongly.

# Breakeven multiplies in fp32 only, and the tuning tables of the other four precisions take a minute to compile.
# This writes a source with the fp32 tables as they are, and the others empty.
function(breakeven_write_clblast_tables source output)
  file(GLOB folders RELATIVE "${source}/src" "${source}/src/database/kernels/*")
  set(text "")
  foreach(folder IN LISTS folders)
    cmake_path(GET folder FILENAME kernel)
    string(APPEND text "#include \"${folder}/${kernel}.hpp\"\n#include \"${folder}/${kernel}_32.hpp\"\n")
    file(READ "${source}/src/${folder}/${kernel}.hpp" header)
    string(REGEX MATCHALL "[A-Za-z]+(Half|ComplexSingle|Double)" unused "${header}")
    foreach(table IN LISTS unused)
      string(APPEND text "const clblast::database::DatabaseEntry clblast::database::${table}{};\n")
    endforeach()
  endforeach()
  file(CONFIGURE OUTPUT "${output}" CONTENT "${text}")
endfunction()

function(breakeven_provide_clblast)
  set(archive clblast_1.6.3.orig.tar.gz)
  breakeven_fetch(found ${archive} c05668c7461e8440fce48c9f7a8966a6f9e0923421acd7c0357ece9b1d83f20e
                  URL https://github.com/CNugteren/CLBlast/archive/refs/tags/1.6.3.tar.gz DEBIAN clblast trixie)
  if(NOT found)
    find_package(CLBlast CONFIG GLOBAL)
    if(NOT CLBlast_FOUND)
      message(FATAL_ERROR "CLBlast could not be fetched and is not installed. Put its 1.6.3 release into "
                          "${BREAKEVEN_DOWNLOADS} as ${archive}, or set BREAKEVEN_OPENCL=OFF.")
    endif()
    return()
  endif()

  file(ARCHIVE_EXTRACT INPUT "${BREAKEVEN_DOWNLOADS}/${archive}" DESTINATION "${CMAKE_BINARY_DIR}/clblast")
  set(CMAKE_POLICY_VERSION_MINIMUM 3.10)
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  set(CMAKE_WARN_DEPRECATED OFF)
  set(CMAKE_CXX_STANDARD 17)
  set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)
  set(BUILD_SHARED_LIBS OFF)
  set(TUNERS OFF)
  set(CUDA OFF)
  set(OVERRIDE_MSVC_FLAGS_TO_MT OFF)
  set(source "${CMAKE_BINARY_DIR}/clblast/CLBlast-1.6.3")
  add_subdirectory("${source}" "${CMAKE_BINARY_DIR}/clblast/build" EXCLUDE_FROM_ALL SYSTEM)
  # Its install rules reject an OpenCL include folder inside the checkout, which is where ./dev puts it.
  set_target_properties(clblast PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "$<BUILD_INTERFACE:${source}/include>")
  target_compile_options(clblast PRIVATE "$<IF:$<CXX_COMPILER_ID:MSVC>,/w;/bigobj,-w;-O1>")

  set(tables "${CMAKE_BINARY_DIR}/clblast/tables.cpp")
  breakeven_write_clblast_tables("${source}" "${tables}")
  set_source_files_properties("${tables}" TARGET_DIRECTORY clblast PROPERTIES COMPILE_OPTIONS "$<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>")
  # Nor are its C interface and its tuners called. The rest shares its headers, and so compiles sooner in one piece.
  get_target_property(sources clblast SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  list(FILTER sources EXCLUDE REGEX "database/kernels/|/clblast_c\\.cpp|/tuning/")
  list(TRANSFORM sources PREPEND "${source}/")
  set_target_properties(clblast PROPERTIES SOURCES "${sources};${tables}" UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

breakeven_provide_clblast()
