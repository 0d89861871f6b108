/* Windows 10 has this library, and packages that are written in Rust need it, but Wine 8 lacks it.
   It goes into the trial's Wine prefix, and never into the download. */
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count)
{
    return RtlGenRandom(bytes, (ULONG)count);
}
