# A room is one folder and one static library: a module. It sees its own headers, those of the rooms that it names, and
# those that their headers need. Any other include fails to compile.

function(breakeven_strict target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /permissive- /bigobj /Zc:preprocessor /constexpr:steps10000000)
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
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 5)
endfunction()

# Makes the current folder's headers reachable as "core/measure/race/race.h" without exposing its neighbours:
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

function(breakeven_link_rooms target scope)
  foreach(room IN LISTS ARGN)
    target_link_libraries(${target} ${scope} breakeven_${room})
  endforeach()
endfunction()

function(breakeven_optimise_fully target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE "$<$<CONFIG:Release>:-O2>")
  endif()
endfunction()

# breakeven_header_set(NAME [HOT] HEADERS headers [LINK libs]) precompiles headers once, for all the rooms that name
# the set. A HOT set is for HOT rooms, since a precompiled header only fits the options that it was made with.
function(breakeven_header_set name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HOT" "" "HEADERS;LINK")
  set(target breakeven_${name}_headers)
  file(CONFIGURE OUTPUT "${CMAKE_BINARY_DIR}/rooms/${target}.cpp" CONTENT "")
  add_library(${target} OBJECT EXCLUDE_FROM_ALL "${CMAKE_BINARY_DIR}/rooms/${target}.cpp")
  target_link_libraries(${target} PRIVATE fmt::fmt Threads::Threads ${arg_LINK})
  target_precompile_headers(${target} PRIVATE ${arg_HEADERS})
  breakeven_strict(${target})
  if(arg_HOT)
    breakeven_optimise_fully(${target})
  endif()
endfunction()

function(breakeven_use_header_set target name)
  if(MSVC) # which shares one only among targets whose definitions and include folders are all the same
    get_target_property(headers breakeven_${name}_headers PRECOMPILE_HEADERS)
    target_precompile_headers(${target} PRIVATE ${headers})
  else()
    target_precompile_headers(${target} REUSE_FROM breakeven_${name}_headers)
  endif()
endfunction()

set(BREAKEVEN_COMMON_HEADERS <algorithm> <array> <atomic> <chrono> <cmath> <condition_variable> <filesystem> <functional> <map>
    <memory> <mutex> <numeric> <optional> <ranges> <set> <span> <string> <thread> <variant> <vector> <fmt/format.h> <fmt/ranges.h>)

# breakeven_room(NAME [HOT] [HEADER_SET name] [PUBLIC_ROOMS names] [PRIVATE_ROOMS names] [PUBLIC libs] [PRIVATE libs]
# [EXCLUDE regex]) builds every source in the current folder. What its headers include is public, and the rest private.
# A HOT room is fully optimised.
function(breakeven_room name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HOT" "EXCLUDE;HEADER_SET" "PUBLIC_ROOMS;PRIVATE_ROOMS;PUBLIC;PRIVATE")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.cpp *.h)
  if(arg_EXCLUDE)
    list(FILTER files EXCLUDE REGEX "${arg_EXCLUDE}")
  endif()
  add_library(breakeven_${name} STATIC ${files})
  breakeven_expose_headers(breakeven_${name} ${files})
  target_link_libraries(breakeven_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  breakeven_link_rooms(breakeven_${name} PUBLIC ${arg_PUBLIC_ROOMS})
  breakeven_link_rooms(breakeven_${name} PRIVATE ${arg_PRIVATE_ROOMS})
  breakeven_strict(breakeven_${name})
  if(arg_HOT)
    breakeven_optimise_fully(breakeven_${name})
  endif()
  if(TARGET breakeven_${arg_HEADER_SET}_headers)
    breakeven_use_header_set(breakeven_${name} ${arg_HEADER_SET})
  endif()
endfunction()
