#include "saving.hpp"

namespace trowel::test {
namespace {

int writes_left = 0;

/// Stands in for the system call, and ends the process halfway through one of them.
ssize_t write_or_die(int file, const void* bytes, std::size_t size, off_t offset) {
    const bool dies = writes_left-- == 0;
    const ssize_t written = pwrite(file, bytes, dies ? size / 2 : size, offset);
    if (dies) {
        _exit(1);
    }
    return written;
}

class KilledWriter : public Saving {
protected:
    /// Whether the process lived to save the command and close the file.
    bool submit_in_a_process_that_dies(int at_write, const Command& command) {
        const pid_t child = fork();
        if (child == 0) {
            writes_left = at_write;
            sqlite3_vfs* system = sqlite3_vfs_find(nullptr);
            for (const char* call : {"pwrite", "pwrite64"}) {
                system->xSetSystemCall(system, call, reinterpret_cast<sqlite3_syscall_ptr>(write_or_die));
            }
            open_and_submit(command);
            _exit(0);
        }
        int status = 0;
        waitpid(child, &status, 0);
        return status == 0;
    }

    [[nodiscard]] World load() const { return WorldFile(path).load(); }

    const PlayerId ann{1};
};

}  // namespace

TEST_F(KilledWriter, AProcessThatDiesAtAnyWriteOfAStoreLeavesOneCopy) {
    const ObjectId chest = open_and_submit(piece("chest", {0, 0, 0})).created.first;
    const fs::path original = folder / "original";
    fs::copy_file(path, original);
    std::array<int, 2> deaths_by_stored{};
    for (int at_write = 0; !submit_in_a_process_that_dies(at_write, StorePieces{{chest}}); ++at_write) {
        const World world = load();
        ASSERT_EQ(world.piece_ids(), std::vector{chest});
        EXPECT_EQ(world.piece_at({}) == chest, world.stored_count() == 0);
        ++deaths_by_stored.at(world.stored_count());
        fs::copy_file(original, path, fs::copy_options::overwrite_existing);
    }
    EXPECT_GT(deaths_by_stored[0], 0);
    EXPECT_GT(deaths_by_stored[1], 0);
}

}  // namespace trowel::test
