/// Keeps every library loaded. Otherwise LeakSanitizer reports what the global variables of Mesa pointed to, and cannot
/// say where it was allocated.
extern "C" int dlclose(void *)
{
    return 0;
}
