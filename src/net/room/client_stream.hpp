#pragma once

#include "net/room/blueprint_stream.hpp"
#include "net/room/commit_summary.hpp"
#include "net/room/relevant_set.hpp"
#include "net/room/trait_stream.hpp"

namespace trowel {

/// What a page's own commands have changed. It must arrive with their answers.
struct OwnEdits {
    std::vector<ObjectId> objects;
    std::set<std::string> blueprints;
};

/// Works out what to send one page of the world. Whenever it is asked, the world has no edit that is not saved.
class ClientStream {
public:
    ClientStream(const Rules& rules, const World& world, PlayerId viewer);
    ClientStream(const ClientStream&) = delete;
    ClientStream& operator=(const ClientStream&) = delete;

    [[nodiscard]] Interest& interest() { return interest_; }
    [[nodiscard]] BlueprintStream& blueprints() { return blueprints_; }
    [[nodiscard]] RelevantSet& relevant() { return relevant_; }
    [[nodiscard]] const RelevantSet& relevant() const { return relevant_; }

    /// What a page is given before any object: the players, the areas, and the traits of all but objects.
    [[nodiscard]] Writes start();
    /// What brings the page through the commit summaries, which are all those since the last call. Small edits and the
    /// page's own go at once. What can wait goes until it has looked at about `most_objects` for that: what has come
    /// into range, nearest first, or left it; blueprints; and others' large edits.
    [[nodiscard]] Writes next(std::span<const CommitSummary> summaries, OwnEdits own, std::size_t most_objects);

    /// Whether all that is in range has been sent, once.
    [[nodiscard]] bool is_loaded() const { return is_loaded_; }
    /// How many objects it has looked at for what can wait, ever.
    [[nodiscard]] std::size_t paced_work() const { return paced_work_; }

private:
    [[nodiscard]] std::size_t work() const { return work_ + relevant_.work(); }
    void review_objects(std::span<const CommitSummary> summaries, std::vector<ObjectId> own);
    void review_lowest(IdSet& stale);
    void review_stale_pieces();
    void follow_team();
    void drop_secret_holders(const CommitSummary& summary);
    /// False if there is nothing left to do.
    [[nodiscard]] bool advance(Writes& writes);
    [[nodiscard]] bool advance_loading(Writes& writes);
    void line_up(const Bounds& column);
    void put_nearest_last();

    const World& world_;
    PlayerId viewer_;
    Interest interest_;
    RelevantSet relevant_;
    TraitStream traits_;
    TeamId team_ = TeamId::none;  ///< The team whose storage the page has.
    std::vector<ObjectId> due_;   ///< To be reviewed, from the back.
    BlueprintStream blueprints_{world_};
    LargeEdits stale_;
    bool is_loaded_ = false;
    std::size_t work_ = 0;
    std::size_t paced_work_ = 0;
};

}  // namespace trowel
