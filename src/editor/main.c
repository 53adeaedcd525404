#include "editor/application.h"

int main(int argc, char **argv)
{
    return rs_application_run(argv);
}
