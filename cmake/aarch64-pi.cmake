# A Raspberry Pi Zero 2 W with no operating system, by Debian's cross compiler and picolibc.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR raspberry-pi)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(picolibc /usr/lib/picolibc/aarch64-linux-gnu)
set(CMAKE_C_FLAGS_INIT "-mcpu=cortex-a53 -isystem ${picolibc}/include -fno-pie -fno-stack-protector \
-fno-asynchronous-unwind-tables -fno-unwind-tables -ffunction-sections -fdata-sections")
# The release build of picolibc has the fast memcpy and memset.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-nostdlib -static -no-pie -L${picolibc}/lib/release")
set(CMAKE_C_STANDARD_LIBRARIES "-lc -lgcc")
