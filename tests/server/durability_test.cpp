#include "crowd.hpp"

#include <sys/resource.h>

namespace trowel::test {

TEST_F(Crowd, KillingTheServerUnderLoadLosesNothingAcknowledgedAndRepeatsNothing) {
    Random random(1);
    gather(8);
    std::size_t saved_unanswered = 0;
    for (int round = 0; round < cases(5) && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        build(20 + random.index(200));
        for (Bot& bot : crowd) {
            bot.keep_busy();
        }
        usleep(static_cast<useconds_t>(random.below(3000)));
        served.process().end(SIGKILL);
        // Half the time the answers that were on their way are lost with it.
        if (round % 2 == 0) {
            await_hang_up();
        }
        // A copy, so that the server itself has the recovering to do.
        const std::filesystem::path copy = served.folder / "copy.world";
        for (const std::string suffix : {"", "-wal"}) {
            std::filesystem::copy_file(served.world.string() + suffix, copy.string() + suffix,
                                       std::filesystem::copy_options::overwrite_existing);
        }
        const auto saved = names_in(copy);
        ASSERT_TRUE(std::ranges::includes(saved, acknowledged()));
        saved_unanswered += saved.size() - acknowledged().size();
        served.start();
        for (Bot& bot : crowd) {
            bot.connect(served);
        }
    }
    await_answers();
    EXPECT_EQ(served.process().end(SIGTERM), 0);
    EXPECT_TRUE(names_in(served.world) == acknowledged());
    std::cout << acknowledged().size() << " edits, of which " << saved_unanswered
              << " were saved but unanswered at a kill\n";
}

TEST_F(Crowd, SigtermSavesAndAnswersWhatHasArrivedAndLeavesOneFile) {
    gather(8);
    build(200);
    kill(served.process().id(), SIGTERM);
    await_hang_up();
    EXPECT_EQ(served.process().end(), 0);
    EXPECT_FALSE(std::filesystem::exists(served.world.string() + "-wal"));
    EXPECT_TRUE(names_in(served.world) == acknowledged());
}

TEST_F(Crowd, ABackupUnderLoadHasAllThatWasAcknowledgedBeforeIt) {
    gather(8);
    build(300);
    const auto before = acknowledged();
    const std::filesystem::path copy = served.folder / "copy.world";
    bots::Process backup({"backup", copy, "--world", served.world}, served.log);
    build(300);
    EXPECT_EQ(backup.end(), 0);
    await_answers();
    const auto copied = names_in(copy);
    EXPECT_TRUE(std::ranges::includes(copied, before));
    EXPECT_TRUE(std::ranges::includes(acknowledged(), copied));
    EXPECT_EQ(served.metric("trowel_failed_commits_total"), 0);
}

TEST_F(Crowd, ADiskThatTakesNoMoreRefusesEditsUntilItDoes) {
    const auto limit_files_to = [&](rlim_t bytes) {
        const rlimit limit{bytes, RLIM_INFINITY};
        ASSERT_EQ(prlimit(served.process().id(), RLIMIT_FSIZE, &limit, nullptr), 0);
    };
    const auto health = [&] { return bots::fetch(served.port(), "GET", "/healthz").status; };
    gather(2);
    build(10);
    await_answers();
    limit_files_to(2000);
    crowd[0].place_one();
    await_answers();
    EXPECT_EQ(crowd[0].last_refusal.value().reason, Reason::not_saved);
    EXPECT_EQ(health(), 503U);
    EXPECT_EQ(served.metric("trowel_objects{kind=\"part\"}"), static_cast<double>(acknowledged().size()));
    EXPECT_EQ(crowd[0].replica.world().part_count(), acknowledged().size());
    EXPECT_THROW(std::ignore = served.join("late"), std::runtime_error);

    limit_files_to(RLIM_INFINITY);
    EXPECT_TRUE(pump_until([&] { return health() == 200; }, 100ms));
    crowd.emplace_back(served, "late");
    build(10);
    await_answers();
    served.process().end(SIGKILL);
    EXPECT_TRUE(names_in(served.world) == acknowledged());
}

}  // namespace trowel::test
