#include "saving.hpp"

// Real SQLite, on a disk that fails at each write and each flush in turn.
namespace trowel::test {
namespace {

enum class Fault : std::uint8_t { full_disk, failed_flush };

/// Stands between SQLite and its files for as long as it lives. The fault strikes once, after so many good calls.
class FaultyDisk {
public:
    FaultyDisk() {
        present = this;
        faulty_.zName = "faulty";
        faulty_.xOpen = open;
        sqlite3_vfs_register(&faulty_, 1);
    }

    ~FaultyDisk() { sqlite3_vfs_unregister(&faulty_); }
    FaultyDisk(const FaultyDisk&) = delete;
    FaultyDisk& operator=(const FaultyDisk&) = delete;

    void arm(Fault fault, int good_calls) {
        fault_ = fault;
        good_calls_ = good_calls;
    }

private:
    static int open(sqlite3_vfs* /*vfs*/, const char* name, sqlite3_file* file, int flags, int* given_flags) {
        const int status = present->real_->xOpen(present->real_, name, file, flags, given_flags);
        if (status == SQLITE_OK && (static_cast<unsigned>(flags) & SQLITE_OPEN_WAL) != 0) {
            present->real_methods_ = *file->pMethods;
            present->methods_ = *file->pMethods;
            present->methods_.xWrite = write;
            present->methods_.xSync = flush;
            file->pMethods = &present->methods_;
        }
        return status;
    }

    static int write(sqlite3_file* file, const void* bytes, int count, sqlite3_int64 offset) {
        const bool strikes = present->fault_ == Fault::full_disk && present->good_calls_-- == 0;
        const int status = present->real_methods_.xWrite(file, bytes, strikes ? count / 2 : count, offset);
        return strikes ? SQLITE_FULL : status;
    }

    static int flush(sqlite3_file* file, int flags) {
        const bool strikes = present->fault_ == Fault::failed_flush && present->good_calls_-- == 0;
        return strikes ? SQLITE_IOERR_FSYNC : present->real_methods_.xSync(file, flags);
    }

    static inline FaultyDisk* present = nullptr;

    sqlite3_vfs* real_ = sqlite3_vfs_find(nullptr);
    sqlite3_vfs faulty_ = *real_;
    sqlite3_io_methods real_methods_{};
    sqlite3_io_methods methods_{};
    Fault fault_ = Fault::full_disk;
    int good_calls_ = -1;
};

class DiskFaults : public Saving {
protected:
    /// A new world with one chest, which holds coins.
    void start_over() {
        fs::remove_all(folder);
        fs::create_directories(folder);
        open_and_submit(Join{{"ann"}});
        open_and_submit(piece("chest", {0, 0, 0}));
        open_and_submit(SetTrait{coins, 64});
    }

#ifndef _WIN32
    static constexpr int refused = 71;

    /// Stores the chest in a process of its own, which ends without closing the file. Gives its exit status.
    int store_chest_under(Fault fault, int good_calls) {
        start_over();
        return in_another_process([&] {
            FaultyDisk disk;
            WorldFile file(path);
            Room room(file.load(), {.game = yard(), .store = &file});
            disk.arm(fault, good_calls);
            room.submit(Actor::as(PlayerId{1}), StorePieces{{chest}},
                        [](const Answer& answer) { _exit(answer.refusal ? refused : 0); });
            return 1;
        });
    }
#endif

    /// There is exactly one chest, with its coins, which are secret just if it is stored.
    bool is_chest_stored() {
        const World world = WorldFile(path).load();
        EXPECT_EQ(world.piece_ids(), std::vector{chest});
        const PlayerId keeper = world.piece(chest).value().storage.value_or(PlayerId::none);
        EXPECT_TRUE(world.written_traits(coins.holder).at(0).value == (Trait{64, keeper}));
        return keeper != PlayerId::none;
    }

    const ObjectId chest{1};
    const TraitKey coins{Holder::of(chest), "coins"};
};

}  // namespace

#ifndef _WIN32
TEST_F(DiskFaults, WhatWasAnsweredNotSavedStaysUnsavedThroughACrash) {
    for (const Fault fault : {Fault::full_disk, Fault::failed_flush}) {
        int refusals = 0;
        for (; store_chest_under(fault, refusals) == refused; ++refusals) {
            EXPECT_FALSE(is_chest_stored()) << refusals;
        }
        EXPECT_TRUE(is_chest_stored());
        EXPECT_GT(refusals, 1);
    }
}
#endif

TEST_F(DiskFaults, MemoryStaysEqualToTheDiskAndTheNextEditIsSaved) {
    start_over();
    FaultyDisk disk;
    WorldFile file(path);
    Room room(file.load(), {.game = yard(), .store = &file});
    for (const Fault fault : {Fault::full_disk, Fault::failed_flush}) {
        disk.arm(fault, 0);
        EXPECT_EQ(submit(room, Translate{{chest}, {2, 0, 0}}).refusal.value().reason, Reason::not_saved);
        EXPECT_TRUE(room.world().contents() == file.load().contents());
        EXPECT_FALSE(submit(room, Translate{{chest}, {0, 0, 2}}).refusal);
    }
    EXPECT_EQ(file.load().piece(chest).value().placement.cell, (Cell{0, 0, 2}));
}

TEST_F(DiskFaults, PositionsAloneAreNotFlushedUnlessTheDiskHasBeenFailing) {
    start_over();
    FaultyDisk disk;
    WorldFile file(path);
    const Commit walked{.characters = {{PlayerId{1}, up}}};
    const auto is_saved_without_a_flush = [&](const Commit& commit) {
        disk.arm(Fault::failed_flush, 0);
        bool is_saved = false;
        file.save(commit, [&](const auto& failure) { is_saved = !failure; });
        disk.arm(Fault::failed_flush, -1);
        return is_saved;
    };
    for (const Commit& other : {Commit(), Commit{.characters = walked.characters, .game = GameRecord()}}) {
        file.save(walked, [](const auto& failure) { EXPECT_FALSE(failure); });
        EXPECT_TRUE(is_saved_without_a_flush(walked));
        EXPECT_FALSE(is_saved_without_a_flush(other));
        EXPECT_FALSE(is_saved_without_a_flush(walked));
    }
}

}  // namespace trowel::test
