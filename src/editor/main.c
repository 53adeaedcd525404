#include "editor/application.h"
#include "io/process.h"

int main(int argc, char **argv)
{
    return rs_application_run(rs_process_start(argv));
}
