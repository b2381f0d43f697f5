#include "saving.hpp"

#include <fcntl.h>

// What may be done to a world's file while a process holds it.
namespace trowel::test {
namespace {

class HeldWorld : public Saving {
protected:
    HeldWorld() {
        for (int part = 0; part < 3; ++part) {
            EXPECT_FALSE(place_in(*file));
        }
    }

    void expect_not_saved(const std::string& cause) {
        std::optional<std::string> failure;
        file->save({}, [&](const auto& given) { failure = given; });
        EXPECT_TRUE(mentions(failure.value_or("saved"), cause));
    }

    /// As another process sees them: SQLite's reserved byte, and the first of its shared ones.
    [[nodiscard]] bool has_its_locks() const {
        return in_another_process([&] {
                   const int descriptor = open(path.c_str(), O_RDWR);

                   return is_taken(descriptor, 0x4000'0001) && is_taken(descriptor, 0x4000'0002) ? 1 : 0;
               }) == 1;
    }

    static bool is_taken(int descriptor, off_t byte) {
        struct flock lock{};
        lock.l_type = F_WRLCK;
        lock.l_whence = SEEK_SET;
        lock.l_start = byte;
        lock.l_len = 1;
        return fcntl(descriptor, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    }

    std::unique_ptr<WorldFile> file = std::make_unique<WorldFile>(path);
    fs::path other = folder / "other";
};

}  // namespace

TEST_F(HeldWorld, ItKeepsItsLocksThroughSecondOpensReadsAndBackupsUnderAnyName) {
    const fs::path symbolic = folder / "symbolic";
    const fs::path hard = folder / "hard";
    fs::create_symlink(path, symbolic);
    fs::create_hard_link(path, hard);
    const std::set<std::string> before = names_in_folder();
    for (const fs::path& name : {path, symbolic, hard}) {
        EXPECT_TRUE(mentions(failure_of([&] { const WorldFile second(name); }), "another process has it open"));
        EXPECT_TRUE(has_its_locks()) << name;
    }
    for (const fs::path& name : {path, symbolic}) {
        EXPECT_EQ(read_world(name).part_count(), 3U);
        back_up(name, other);
        EXPECT_EQ(read_world(other).part_count(), 3U);
        fs::remove(other);
        EXPECT_TRUE(has_its_locks()) << name;
    }
    EXPECT_TRUE(mentions(failure_of([&] { std::ignore = read_world(hard); }), "under another name"));
    EXPECT_TRUE(mentions(failure_of([&] { back_up(hard, other); }), "under another name"));
    EXPECT_FALSE(place_in(*file));
    EXPECT_TRUE(has_its_locks());
    EXPECT_EQ(names_in_folder(), before);
    file.reset();
    EXPECT_FALSE(has_its_locks());
    EXPECT_EQ(WorldFile(hard).load().part_count(), 4U);
}

TEST_F(HeldWorld, ItSavesNothingOnTopOfAnotherWritersEdit) {
    sqlite::Database(path).execute("UPDATE stamp SET edit = randomblob(16)");
    expect_not_saved("another process has edited the world");
}

TEST_F(HeldWorld, ItSavesNothingOnceItsLogHasBeenEmptied) {
    fs::resize_file(sqlite::log_path_of(path), 0);
    std::optional<std::string> failure;
    file->save({}, [&](const auto& cause) { failure = cause; });
    EXPECT_TRUE(mentions(failure.value_or(""), "-wal file has been emptied"));
}

TEST_F(HeldWorld, RenamedItRefusesEditsAndHasTheEarlierOnesAtOnce) {
    fs::rename(path, other);
    EXPECT_EQ(place_in(*file).value().reason, Reason::not_saved);
    expect_not_saved("renamed; all that was saved is in other");
    EXPECT_EQ(names_in_folder(), std::set<std::string>{"other"});
    fs::copy_file(other, folder / "as a kill leaves it");
    EXPECT_EQ(read_world(folder / "as a kill leaves it").part_count(), 3U);
}

TEST_F(HeldWorld, RenamedAndThenClosedItHasEveryEdit) {
    fs::rename(path, other);
    file.reset();
    EXPECT_EQ(names_in_folder(), std::set<std::string>{"other"});
    EXPECT_EQ(read_world(other).part_count(), 3U);
}

TEST_F(HeldWorld, DeletedItLeavesOneCopy) {
    fs::remove(path);
    const std::string copy = path.filename().string() + ".rescued-1";
    expect_not_saved("all that was saved is in " + copy);
    expect_not_saved("all that was saved is in " + copy);
    file.reset();
    EXPECT_EQ(names_in_folder(), std::set{copy});
    EXPECT_EQ(read_world(folder / copy).part_count(), 3U);
}

TEST_F(HeldWorld, ReplacedItLeavesACopyAndTheNewcomerCanBeHeld) {
    WorldFile(other).save({}, [](const auto&) {});
    fs::rename(other, path);
    expect_not_saved(".rescued-1");
    WorldFile newcomer(path);
    EXPECT_FALSE(place_in(newcomer));
    file.reset();
    EXPECT_FALSE(place_in(newcomer));
    EXPECT_EQ(read_world(path).part_count(), 2U);
    EXPECT_EQ(read_world(path.string() + ".rescued-1").part_count(), 3U);
}

TEST_F(HeldWorld, WrittenOverItLeavesTheNewContentAlone) {
    back_up(path, other);
    for (const bool has_been_opened : {false, true}) {
        if (has_been_opened) {
            const WorldFile opened(other);
        }
        fs::copy_file(other, path, fs::copy_options::overwrite_existing);
        expect_not_saved("another file has been copied over");
    }
    file.reset();
    EXPECT_EQ(scenes::read_bytes(path), scenes::read_bytes(other));
}

TEST_F(HeldWorld, WithoutItsLogOrIndexItHasEveryEditInItsFile) {
    for (const auto beside : {sqlite::log_path_of, sqlite::index_path_of}) {
        const std::size_t count = file->load().part_count();
        fs::remove(beside(path));
        expect_not_saved("-wal or -shm file has been moved or deleted");
        file.reset();
        file = std::make_unique<WorldFile>(path);
        EXPECT_EQ(file->load().part_count(), count);
        EXPECT_FALSE(place_in(*file));
    }
}

TEST_F(HeldWorld, ItSavesNothingWhileItsFolderIsAwayOrOnceThatIsDeleted) {
    const fs::path away = fs::path(folder) += " away";
    fs::rename(folder, away);
    expect_not_saved("moved or deleted with its folder");
    EXPECT_EQ(read_world(away / path.filename()).part_count(), 3U);
    fs::rename(away, folder);
    EXPECT_FALSE(place_in(*file));
    EXPECT_EQ(read_world(path).part_count(), 4U);
    fs::remove_all(folder);
    expect_not_saved("moved or deleted with its folder");
}

TEST_F(Saving, AWorldOfAnEarlierFormatIsNotMigratedUnderItsHolder) {
    fs::copy_file(TROWEL_TEST_WORLDS "/format-5.world", path);
    // The first release claims a world with flock, which SQLite does not see. It does see the connection.
    const sqlite::Database holder(path);
    holder.execute("UPDATE players SET name = 'Ann' WHERE id = 1");
    EXPECT_TRUE(mentions(failure_of([&] { const WorldFile file(path); }), "another process has it open"));
    EXPECT_EQ(sqlite::query_integer(holder, "PRAGMA user_version"), 5);
    EXPECT_EQ(read_world(path).players().at(PlayerId{1}).name, "Ann");
}

}  // namespace trowel::test
