#include "saving.hpp"

// A log is played over its own file, and over no other.
namespace trowel::test {
namespace {

class WorldLogs : public Saving {
protected:
    /// Each part is a commit of its own, and the log is left as a kill leaves it.
    static void place_and_die(const fs::path& world, int parts) {
        const auto build = [&]() -> int {
            WorldFile file(world);
            Room room(file.load(), {.store = &file});
            for (int part = 0; part < parts; ++part) {
                submit(room, PlaceParts{{Part()}});
            }
            _exit(0);
        };
        ASSERT_EQ(in_another_process(build), 0);
    }

    /// By every way in and under either name, with the file and the log left as they were.
    void expect_log_refused() {
        const auto before = std::pair(scenes::read_bytes(path), scenes::read_bytes(log));
        const std::string cause = log.filename().string() + " belongs to a file that was here before";
        for (const fs::path& name : {path, link}) {
            EXPECT_TRUE(mentions(failure_of([&] { const WorldFile file(name); }), cause));
            EXPECT_TRUE(mentions(failure_of([&] { std::ignore = read_world(name); }), cause));
            EXPECT_TRUE(mentions(failure_of([&] { back_up(name, folder / "refused"); }), cause));
        }
        EXPECT_TRUE(std::pair(scenes::read_bytes(path), scenes::read_bytes(log)) == before);
    }

    void SetUp() override { fs::create_symlink(path.filename(), link); }

    static void copy_over(const fs::path& from, const fs::path& to) {
        fs::copy_file(from, to, fs::copy_options::overwrite_existing);
    }

    fs::path log = sqlite::log_path_of(path);
    fs::path link = folder / "link";
    fs::path other = folder / "other";
};

}  // namespace

TEST_F(WorldLogs, ABackupIsNotMixedWithALogWhetherOrNotItHasBeenOpened) {
    place_and_die(link, 3);
    back_up(link, other);
    place_and_die(link, 2);
    copy_over(path, folder / "killed");
    copy_over(other, path);
    expect_log_refused();
    EXPECT_EQ(WorldFile(other).load().part_count(), 3U);
    copy_over(other, path);
    expect_log_refused();

    copy_over(folder / "killed", path);
    EXPECT_EQ(WorldFile(link).load().part_count(), 5U);
}

TEST_F(WorldLogs, APlainCopyOfTheClosedWorldIsNotMixedWithALaterLog) {
    open_and_submit(PlaceParts{{Part()}});
    copy_over(path, other);
    place_and_die(path, 2);
    copy_over(other, path);
    expect_log_refused();
    fs::remove(log);
    EXPECT_EQ(read_world(path).part_count(), 1U);
}

TEST_F(WorldLogs, TheLogOfAnotherWorldOrOfACopyThatWentItsOwnWayIsRefused) {
    for (const bool is_copy : {false, true}) {
        open_and_submit(PlaceParts{{Part()}});
        if (is_copy) {
            copy_over(path, other);
            open_and_submit(PlaceParts{{Part()}});
        }
        place_and_die(other, 1);
        fs::rename(sqlite::log_path_of(other), log);
        expect_log_refused();
        fs::remove(log);
    }
    EXPECT_EQ(read_world(path).part_count(), 3U);
}

TEST_F(WorldLogs, ACopyFromBeforeTheLogStartedOverIsRefused) {
    {
        WorldFile file(path);
        Room room(file.load(), {.store = &file});
        for (int part = 0; part < 1500; ++part) {
            submit(room, PlaceParts{{Part()}});
            if (part == 700) {
                copy_over(path, other);
            }
        }
        copy_over(log, folder / "log");
    }
    copy_over(other, path);
    copy_over(folder / "log", log);
    expect_log_refused();
}

TEST_F(WorldLogs, AWorldOfAnEarlierFormatAndALaterOneDoNotShareALog) {
    copy_over(TROWEL_TEST_WORLDS "/format-5.world", path);
    place_and_die(path, 1);
    copy_over(path, other);
    copy_over(TROWEL_TEST_WORLDS "/format-5.world", path);
    expect_log_refused();
    copy_over(other, path);
    copy_over(TROWEL_TEST_WORLDS "/killed/format-5.world-wal", log);
    expect_log_refused();
}

TEST_F(WorldLogs, ALogWhoseFileIsMissingIsKeptAndNoWorldIsMade) {
    place_and_die(path, 2);
    fs::rename(path, other);
    EXPECT_TRUE(mentions(failure_of([&] { const WorldFile file(link); }), "belongs to a file that was here before"));
    EXPECT_FALSE(fs::exists(path));
    fs::rename(other, path);
    EXPECT_EQ(WorldFile(path).load().part_count(), 2U);
}

TEST_F(WorldLogs, ALogThatIsCutAnywhereOpensWithItsWholeCommits) {
    place_and_die(other, 4);
    const fs::path whole = sqlite::log_path_of(other);
    std::set<std::size_t> counts;
    for (std::uintmax_t size = 0; size < fs::file_size(whole) + 1500; size += 1500) {
        copy_over(other, path);
        copy_over(whole, log);
        fs::resize_file(log, size);
        counts.insert(WorldFile(path).load().part_count());
    }
    EXPECT_EQ(counts, (std::set<std::size_t>{0, 1, 2, 3, 4}));
}

TEST_F(WorldLogs, AWorldOpensAfterEachKillThroughManyCheckpoints) {
    Random random(1);
    std::size_t placed = 0;
    for (int round = 0; round < cases(8); ++round) {
        const int parts = random.below(600);
        place_and_die(link, parts);
        placed += static_cast<std::size_t>(parts);
        ASSERT_EQ(read_world(path).part_count(), placed);
    }
}

TEST_F(WorldLogs, PositionsThatWereNotFlushedSurviveAKill) {
    const auto walk = [&]() -> int {
        WorldFile file(path);
        for (int step = 1; step <= 2000; ++step) {
            file.save({.characters = {{PlayerId{1}, Vec3{step, 0, 0}}}}, [](const auto&) {});
        }
        _exit(0);
    };
    ASSERT_EQ(in_another_process(walk), 0);
    EXPECT_TRUE(WorldFile(path).characters() == (CharacterPositions{{PlayerId{1}, Vec3{2000, 0, 0}}}));
}

TEST_F(WorldLogs, ACheckpointThatAReaderHoldsBackIsNotTakenForAnotherFile) {
    WorldFile file(path);
    EXPECT_FALSE(place_in(file));
    const sqlite::Database reader(path);
    reader.execute("BEGIN; SELECT * FROM part_chunks");
    EXPECT_FALSE(place_in(file));
    sqlite::Database(path).checkpoint(SQLITE_CHECKPOINT_PASSIVE);
    EXPECT_FALSE(place_in(file));
    reader.execute("COMMIT; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
    EXPECT_FALSE(place_in(file));
}

TEST_F(WorldLogs, AMigrationThatWasKilledIsTakenBack) {
    copy_over(TROWEL_TEST_WORLDS "/format-5.world", path);
    const auto migrate_halfway = [&]() -> int {
        const sqlite::Database database(path);
        database.execute("PRAGMA journal_mode = DELETE; BEGIN; DROP TABLE parts");
        _exit(sqlite3_db_cacheflush(database.handle()));
    };
    ASSERT_EQ(in_another_process(migrate_halfway), 0);
    EXPECT_TRUE(mentions(failure_of([&] { std::ignore = read_world(path); }), "killed while writing it"));
    EXPECT_TRUE(WorldFile(path).load().contents() == read_world(TROWEL_TEST_WORLDS "/format-5.world").contents());
}

TEST_F(WorldLogs, AWorldThatTheFirstReleaseLeftAtAKillOpensWhole) {
    copy_over(TROWEL_TEST_WORLDS "/killed/format-5.world", path);
    EXPECT_EQ(read_world(path).object_count(), 0U);
    copy_over(TROWEL_TEST_WORLDS "/killed/format-5.world-wal", log);
    const Writes expected = read_world(TROWEL_TEST_WORLDS "/format-5.world").contents();
    EXPECT_TRUE(read_world(link).contents() == expected);
    EXPECT_TRUE(WorldFile(link).load().contents() == expected);
    EXPECT_TRUE(WorldFile(link).load().contents() == expected);
}

}  // namespace trowel::test
