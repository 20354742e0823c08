// Goes before each of SDL's source files, and cuts its usual Windows configuration down to what the player
// uses: a window drawn by Direct3D 9 or in software, WASAPI, and pads by XInput, DirectInput and HIDAPI.
#define HAVE_LIBC 1
#define HAVE_GCC_ATOMICS 1

#include <SDL_config_windows.h>

#undef SDL_AUDIO_DRIVER_DSOUND
#undef SDL_AUDIO_DRIVER_WINMM
#undef SDL_HAPTIC_DINPUT
#undef SDL_HAPTIC_XINPUT
#undef SDL_JOYSTICK_RAWINPUT
#undef SDL_JOYSTICK_VIRTUAL
#undef SDL_JOYSTICK_WGI
#undef SDL_POWER_WINDOWS
#undef SDL_SENSOR_WINDOWS
#undef SDL_VIDEO_OPENGL
#undef SDL_VIDEO_OPENGL_EGL
#undef SDL_VIDEO_OPENGL_ES2
#undef SDL_VIDEO_OPENGL_WGL
#undef SDL_VIDEO_RENDER_D3D11
#undef SDL_VIDEO_RENDER_D3D12
#undef SDL_VIDEO_RENDER_OGL
#undef SDL_VIDEO_RENDER_OGL_ES2
#undef SDL_VIDEO_VULKAN

#define SDL_HAPTIC_DISABLED 1
#define SDL_POWER_DISABLED 1
#define SDL_SENSOR_DISABLED 1

#define SDL_LEAN_AND_MEAN 1
#define SDL_HAVE_BLIT_A 1
#define SDL_HAVE_BLIT_N 1
#define SDL_VIDEO_RENDER_SW 1

// The compiler's headers for every vector instruction take longer to read than most files do to compile.
#define SDL_DISABLE_IMMINTRIN_H 1
#define SDL_DISABLE_MM3DNOW_H 1
#define _X86INTRIN_H_INCLUDED
#include <emmintrin.h>
