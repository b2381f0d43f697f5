#include "saving.hpp"
#include "store/file_system.hpp"

#include <trowel/store/detail/files.hpp>
#include <trowel/store/detail/scratch_space.hpp>

// What each system's own code for files must do alike.
namespace trowel::test {

TEST_F(Saving, ALockFileHasOneHolderAtATime) {
    for (int round = 0; round < 1000; ++round) {
        const LockFile first(path);
        ASSERT_EQ(first.state(), LockFile::State::locked);
        ASSERT_EQ(LockFile(path).state(), LockFile::State::taken);
    }
    EXPECT_EQ(LockFile(folder / "missing" / "lock").state(), LockFile::State::taken);
}

TEST_F(Saving, AFileKeepsItsIdThroughARename) {
    EXPECT_FALSE(file_id_of(path));
    std::ofstream(path) << "first";
    const std::optional<FileId> id = file_id_of(path);
    fs::rename(path, folder / "other");
    std::ofstream(path) << "second";
    EXPECT_TRUE(id && file_id_of(folder / "other") == id && file_id_of(path) != id);
}

TEST_F(Saving, FilesAndFoldersAreFlushedAndAMissingOneFails) {
    EXPECT_THROW(flush_to_disk(path), std::runtime_error);
    std::ofstream(path) << "text";
    EXPECT_NO_THROW(flush_to_disk(path));
    EXPECT_NO_THROW(flush_to_disk(folder));
}

TEST_F(Saving, ReplacingAFileLeavesNothingElseBehind) {
    for (int round = 0; round < 20; ++round) {
        std::string text = "round " + std::to_string(round) + "\n";
        replace_file(path, [&] { return std::exchange(text, ""); });
    }
    EXPECT_EQ(scenes::read_bytes(path).size(), std::string_view("round 19\n").size());
    EXPECT_EQ(names_in_folder().size(), 1U);
}

TEST_F(Saving, AbandonedScratchIsRemovedAndThatInUseIsNot) {
    const fs::path abandoned = folder / ".trowel-scratch-1";
    fs::create_directories(abandoned / "1");
    {
        const ScratchSpace first(folder);
        EXPECT_FALSE(fs::exists(abandoned));
        const ScratchSpace second(folder);
        EXPECT_EQ(names_in_folder().size(), 2U);
    }
    EXPECT_TRUE(names_in_folder().empty());
}

TEST_F(Saving, AHeldWorldCanBeReadAndBackedUpAndKeepsItsHolder) {
    WorldFile file(path);
    EXPECT_FALSE(place_in(file));
    back_up(path, folder / u8"sauvegardé");
    EXPECT_EQ(read_world(path).part_count(), 1U);
    EXPECT_EQ(read_world(folder / u8"sauvegardé").part_count(), 1U);
    EXPECT_TRUE(mentions(failure_of([&] { const WorldFile second(path); }), "another process has it open"));
    EXPECT_FALSE(place_in(file));
}

TEST_F(Saving, AWorldInAMissingFolderIsRefusedWithThatFoldersName) {
    EXPECT_TRUE(mentions(failure_of([&] { const WorldFile file(folder / u8"château" / "a.world"); }),
                         "there is no folder " + utf8_of(folder / u8"château")));
    EXPECT_TRUE(mentions(failure_of([&] { std::ignore = read_world(path); }), "there is no such file"));
}

#ifdef _WIN32
TEST_F(Saving, WindowsLetsNobodyMoveOrDeleteAHeldWorld) {
    WorldFile file(path);
    EXPECT_FALSE(place_in(file));
    for (const fs::path& held : {path, sqlite::log_path_of(path), sqlite::index_path_of(path)}) {
        EXPECT_THROW(fs::rename(held, folder / "other"), fs::filesystem_error);
        EXPECT_THROW(fs::remove(held), fs::filesystem_error);
    }
    EXPECT_FALSE(place_in(file));
}
#endif

}  // namespace trowel::test
