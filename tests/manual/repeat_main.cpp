// Linked with an example and `--wrap=main`, this runs the example many times in one process.

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the names are the linker's.
extern "C" int __real_main();

extern "C" int __wrap_main() {
    int status = 0;
    for (int round = 0; round < 10'000 && status == 0; ++round) {
        status = __real_main();
    }
    return status;
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
