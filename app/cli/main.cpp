#include <string>
#include <vector>

#include "app/cli/program.h"
#include "core/src/files/descriptor.h"
#include "core/src/files/temporary_file.h"

int main(int argc, char** argv) {
    kouten::prepareStandardStreams();
    kouten::removeTemporaryFilesOnSignals();

    return kouten::cli::runProgram(std::vector<std::string>(argv + 1, argv + argc), {});
}
