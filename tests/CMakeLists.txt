find_package(GTest CONFIG REQUIRED)
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)
include(GoogleTest)
set(BREAKEVEN_TEST_PYTHON "" CACHE FILEPATH "A Python with PyTorch and pytest, for the tests in tests/programs")

# Two OpenCL devices on the CPU, and one kernel cache for all the tests.
set(test_environment "POCL_DEVICES=cpu cpu" "POCL_CACHE_DIR=${CMAKE_BINARY_DIR}/pocl-cache" QT_QPA_PLATFORM=offscreen
                     BREAKEVEN_LANGUAGE=en)
# Tests run side by side, so a thread that spins while it waits would only take time from another.
list(APPEND test_environment KMP_BLOCKTIME=0 OMP_WAIT_POLICY=passive)

if(EXISTS "$ENV{CONDA_PREFIX}/etc/OpenCL/vendors/pocl.icd") # and none of the system's drivers
  list(APPEND test_environment "OCL_ICD_VENDORS=$ENV{CONDA_PREFIX}/etc/OpenCL/vendors/pocl.icd")
endif()

if(WIN32) # where Qt's offscreen platform finds no font by itself
  cmake_path(CONVERT "$ENV{SystemRoot}/Fonts" TO_CMAKE_PATH_LIST fonts)
  list(APPEND test_environment "QT_QPA_FONTDIR=${fonts}")
endif()

add_subdirectory(support)

function(breakeven_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LINK")
  list(TRANSFORM arg_FOLDERS APPEND "/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  if(NOT WIN32)
    list(FILTER sources EXCLUDE REGEX "/windows_test\\.cpp$")
  endif()
  breakeven_program(${name} ${sources})
  target_link_libraries(${name} PRIVATE breakeven_test_support ${arg_LINK})
  target_compile_options(${name} PRIVATE "$<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>")
  target_compile_definitions(${name} PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
endfunction()

function(breakeven_register name)
  add_test(NAME ${name} COMMAND ${ARGN})
  # These start before the core's short tests, which then fill the gaps at the end.
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${test_environment}" TIMEOUT 900 COST 1)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux") # which has all that any test needs
    set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "SKIPPED;SKIP   :")
  endif()
endfunction()

breakeven_tests(core-tests FOLDERS basics platform experiment data measure files library engines lab lessons
                LINK breakeven_fuzz_targets GTest::gtest_main SQLiteCpp)
if(BREAKEVEN_TEST_PYTHON)
  target_compile_definitions(core-tests PRIVATE TEST_PYTHON="${BREAKEVEN_TEST_PYTHON}")
endif()
target_include_directories(core-tests SYSTEM PRIVATE "${ASIO_INCLUDE_DIR}")
if(WIN32)
  target_compile_definitions(core-tests PRIVATE _WIN32_WINNT=0x0A00)
  target_link_libraries(core-tests PRIVATE ws2_32 mswsock)
endif()
target_precompile_headers(core-tests PRIVATE ${BREAKEVEN_COMMON_HEADERS} <gtest/gtest.h> <random> <nlohmann/json.hpp>)
breakeven_program(scripted-helper engines/helper/scripted_helper.cpp)
target_link_libraries(scripted-helper PRIVATE breakeven_test_support)
add_dependencies(core-tests scripted-helper)
gtest_discover_tests(core-tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)

breakeven_tests(training-tests FOLDERS training LINK breakeven_training torch GTest::gtest_main)
set_target_properties(training-tests PROPERTIES ENABLE_EXPORTS ON) # for its stand-in of a function of Accelerate
breakeven_register(training training-tests)
foreach(instructions AVX2 SSE41) # as on older processors
  breakeven_register(training.${instructions} "${CMAKE_COMMAND}" -E env ONEDNN_MAX_CPU_ISA=${instructions} $<TARGET_FILE:training-tests>
                     --gtest_filter=Planned.Gradients*)
endforeach()

if(BREAKEVEN_OPENCL)
  breakeven_tests(opencl-tests FOLDERS opencl LINK breakeven_opencl breakeven_training torch OpenCL::OpenCL GTest::gtest)
  breakeven_register(opencl opencl-tests)
endif()

if(BREAKEVEN_WINDOW)
  find_package(Qt6 REQUIRED COMPONENTS Test)
  breakeven_tests(window-tests FOLDERS ui LINK breakeven_language breakeven_window  breakeven_pages Qt6::Test)
  breakeven_tests(real-window-tests FOLDERS ui/real LINK breakeven_window breakeven_pages breakeven_backend Qt6::Test)
  add_dependencies(real-window-tests breakeven-helper)
  foreach(name window real-window)
    set_target_properties(${name}-tests PROPERTIES AUTOMOC ON)
    target_include_directories(${name}-tests PRIVATE ui)
    target_compile_definitions(${name}-tests PRIVATE QTEST_THROW_ON_FAIL) # so that a failure in a helper ends its test
  endforeach()
  target_sources(window-tests PRIVATE ui/scripted_window.h)
  foreach(group window story class chinese)
    breakeven_register(${group} window-tests ${group})
  endforeach()
  breakeven_register(real-window real-window-tests)
endif()

if(BREAKEVEN_TEST_PYTHON)
  file(GLOB scripts CONFIGURE_DEPENDS programs/test_*.py)
  list(APPEND test_environment "BREAKEVEN_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" PYTHONDONTWRITEBYTECODE=1 PYTHONUTF8=1)
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    breakeven_register(programs.${name} "${BREAKEVEN_TEST_PYTHON}" -m pytest -q -rsf -p no:cacheprovider "${script}")
  endforeach()
  set_tests_properties(programs.test_pytorch programs.test_own_model PROPERTIES COST 2) # the longest
  breakeven_register(programs.test_command_line.apart "${CMAKE_COMMAND}" -E env BREAKEVEN_ENGINE=process "${BREAKEVEN_TEST_PYTHON}"
                     -m pytest -q -rsf -p no:cacheprovider "${CMAKE_CURRENT_SOURCE_DIR}/programs/test_command_line.py"
                     -k "promised or diverges or charts or ctrl_c or kill")
endif()

add_subdirectory(benchmarks)
add_subdirectory(fuzz)
