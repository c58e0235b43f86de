#include "cli/commandline.h"
#include "ui/application.h"

int main(int argc, char **argv)
{
    if (pixkiln::wantsCommandLine(argc, argv))
        return pixkiln::runCommandLine(argc, argv);
    return pixkiln::runEditor(argc, argv);
}
