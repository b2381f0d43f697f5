#pragma once

#include "net/room/holdings.hpp"
#include "net/room/news.hpp"

namespace trowel {

/// Works out what to send one page of the world. Whenever it is asked, the world has no edit that is not saved.
class Feed {
public:
    Feed(const World& world, PlayerId viewer, double interest_radius);
    Feed(const Feed&) = delete;
    Feed& operator=(const Feed&) = delete;

    [[nodiscard]] Interest& interest() { return interest_; }
    [[nodiscard]] Holdings& holdings() { return holdings_; }

    /// What a page is given before any object: the players, the areas, and the traits of the world and the players.
    [[nodiscard]] Writes start();
    /// What brings the page through the news, which is all since the last call. It adds what has come into range,
    /// nearest first, and removes what has left it, until it has looked at about `most_objects` for that.
    [[nodiscard]] Writes next(std::span<const News> news, std::size_t most_objects);

    /// Whether all that is in range has been sent, once.
    [[nodiscard]] bool is_loaded() const { return is_loaded_; }
    /// How many objects it has looked at, ever.
    [[nodiscard]] std::size_t work() const { return work_ + holdings_.work(); }

private:
    void review_objects(std::span<const News> news);
    void add_records(const News& news, Writes& writes) const;
    void add_blueprint(const std::string& name, Writes& writes);
    /// False if there is nothing left to do.
    [[nodiscard]] bool advance(Writes& writes);
    void line_up(const Bounds& column);

    const World& world_;
    PlayerId viewer_;
    Interest interest_;
    Holdings holdings_;
    std::vector<ObjectId> due_;  ///< To be reviewed, from the back.
    std::vector<std::string> unsent_blueprints_;
    bool is_loaded_ = false;
    std::size_t work_ = 0;
};

}  // namespace trowel
