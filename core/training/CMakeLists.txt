breakeven_room(training HOT HEADER_SET libtorch PUBLIC_ROOMS protocol PRIVATE_ROOMS basics platform PRIVATE torch)

# A Mac has Accelerate. Without oneDNN the planned step uses LibTorch's own BLAS, and its results say so.
if(NOT APPLE AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT BREAKEVEN_LEFT_OUT MATCHES oneDNN)
  set(required "")
  if(BUILD_TESTING OR BREAKEVEN_BUNDLE)
    set(required REQUIRED)
  endif()
  find_path(ONEDNN_HEADERS oneapi/dnnl/dnnl.hpp ${required})
  find_library(ONEDNN_LIBRARY dnnl ${required})
  if(ONEDNN_HEADERS AND ONEDNN_LIBRARY)
    target_include_directories(breakeven_training SYSTEM PRIVATE "${ONEDNN_HEADERS}")
    target_link_libraries(breakeven_training PRIVATE "${ONEDNN_LIBRARY}")
    set_property(SOURCE planned/cpu_products.cpp PROPERTY COMPILE_DEFINITIONS BREAKEVEN_HAS_ONEDNN)
  endif()
endif()
if(NOT MSVC) # which vectorises these loops as it is
  set_source_files_properties(planned/cpu_kernels.cpp planned/convolution.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                              COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3>;-fno-trapping-math")
endif()
