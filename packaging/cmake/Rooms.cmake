# A room is one folder and one static library. It sees only its own headers and those of the rooms that
# it links, so an include against the flow of data fails to compile.

function(breakeven_strict target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8 /permissive- /bigobj /Zc:preprocessor)
    target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
  else()
    # Designated initialisers rely on the members' defaults, which -Wextra would report.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                                             -Wno-missing-field-initializers)
    # GCC's optimiser reports these two inside the standard library's own code; the sanitizers cover both.
    target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized;-Wno-free-nonheap-object>")
    # Most code never runs inside a measurement, and compiles a third sooner this way. See HOT below.
    target_compile_options(${target} PRIVATE "$<$<CONFIG:Release>:-O1>")
  endif()
  if(BREAKEVEN_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=${BREAKEVEN_SANITIZE} -fno-sanitize-recover=all -g1)
    if(NOT BREAKEVEN_SANITIZE MATCHES fuzzer)
      target_compile_options(${target} PRIVATE -O0) # hides no access from the sanitizer, and builds sooner
    endif()
    target_link_options(${target} PRIVATE -fsanitize=${BREAKEVEN_SANITIZE})
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${BREAKEVEN_WERROR})
  # Small sources spend most of their time on the same headers. Small batches keep an edit cheap.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)
endfunction()

# Makes the current folder's headers reachable as "core/measure/race.h" without exposing its neighbours:
# the include directory holds one forwarding header for each.
function(breakeven_expose_headers target)
  set(view "${CMAKE_BINARY_DIR}/rooms/${target}")
  foreach(file IN LISTS ARGN)
    if(file MATCHES "\\.h$")
      cmake_path(ABSOLUTE_PATH file)
      file(RELATIVE_PATH name "${PROJECT_SOURCE_DIR}" "${file}")
      file(CONFIGURE OUTPUT "${view}/${name}" CONTENT "#include \"${file}\"\n")
    endif()
  endforeach()
  target_include_directories(${target} PUBLIC "${view}")
endfunction()

# breakeven_room(NAME [HOT] [PUBLIC libs] [PRIVATE libs] [EXCLUDE regex]) builds every source in the current
# folder. A HOT room is fully optimised.
function(breakeven_room name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HOT" "EXCLUDE" "PUBLIC;PRIVATE")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.cpp *.h)
  if(arg_EXCLUDE)
    list(FILTER files EXCLUDE REGEX "${arg_EXCLUDE}")
  endif()
  add_library(breakeven_${name} STATIC ${files})
  breakeven_expose_headers(breakeven_${name} ${files})
  target_link_libraries(breakeven_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  breakeven_strict(breakeven_${name})
  if(arg_HOT AND NOT MSVC)
    target_compile_options(breakeven_${name} PRIVATE "$<$<CONFIG:Release>:-O2>")
  endif()
endfunction()
