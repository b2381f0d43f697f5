#include "hostile_room.hpp"

namespace trowel::bench {
namespace {

constexpr Vec3 bystanders_corner{50'000, 1, 50'000};
constexpr std::chrono::milliseconds between_bystanders_edits{25};

}  // namespace

Member::Member(const bots::Served& served, const std::string& name, const Vec3& focus)
    : cookie(served.join(name)), socket_(served.port(), cookie, [this](ByteView message) { receive(message); }) {
    send(wire::Hello());
    send(wire::Enter{.focus = focus});
}

void Member::submit(const Command& command, Clock::time_point due) {
    const auto oldest_unanswered = static_cast<Sequence>(answers.size() + 1);
    const auto sequence = static_cast<Sequence>(oldest_unanswered + unanswered_.size());
    unanswered_.push_back(due);
    send(wire::Request{sequence, oldest_unanswered, wire::encode_command(command)});
}

void Member::receive(ByteView message) {
    bytes_received += message.size();
    for (const ByteView each : wire::unbundle(message)) {
        const std::optional<wire::ToPage> decoded = wire::decode_to_page(each);
        const auto* update = decoded ? std::get_if<wire::Update>(&*decoded) : nullptr;
        if (update == nullptr) {
            continue;
        }
        is_loaded = update->stats.is_loaded;
        for (const wire::Receipt& receipt : update->receipts) {
            replies.add(Clock::now() - unanswered_.front());
            unanswered_.pop_front();
            answers.push_back(receipt.answer);
        }
    }
}

// The temporary folder may be in memory, where a commit costs nothing.
HostileRoom::HostileRoom(const bots::GameFiles& files)
    : served(std::filesystem::read_symlink("/proc/self/exe").parent_path(), files),
      member(served, "member", Vec3{0}),
      bystander_(served, "bystander", bystanders_corner) {
    wait_until([&] { return member.is_loaded && bystander_.is_loaded; });
}

Answer HostileRoom::ask(const Command& command) {
    member.submit(command, Clock::now());
    wait_until([&] { return member.is_answered(); });
    return member.answers.back();
}

void HostileRoom::wait_until(const std::function<bool()>& is_done) {
    const Clock::time_point deadline = Clock::now() + std::chrono::minutes(3);
    while (!is_done()) {
        if (Clock::now() > deadline) {
            throw std::runtime_error("the server has stopped answering");
        }
        // One at a time, so that a stall does not use up its budget.
        if (bystander_.is_loaded && bystander_.is_answered() && Clock::now() >= next_edit_) {
            const Vec3 position = bystanders_corner + up * (2.0 * static_cast<double>(bystander_.answers.size()));
            bystander_.submit(PlaceParts{{Part{.solid = {.position = position}}}}, Clock::now());
            next_edit_ = Clock::now() + between_bystanders_edits;
        }
        bots::pump(std::chrono::milliseconds(1));
    }
}

void HostileRoom::wait_for(std::chrono::milliseconds time) {
    const Clock::time_point end = Clock::now() + time;
    wait_until([&] { return Clock::now() >= end; });
}

void HostileRoom::begin_measuring() {
    wait_for(std::chrono::milliseconds(500));
    bystander_.replies = {};
    member.replies = {};
}

Figure HostileRoom::bystanders_worst_reply() {
    wait_for(std::chrono::milliseconds(500));
    wait_until([&] { return bystander_.is_answered(); });
    const auto is_refused = [](const Answer& answer) { return answer.refusal.has_value(); };
    return {bystander_.replies.percentile(1) / 1000,
            static_cast<int>(std::ranges::count_if(bystander_.answers, is_refused)),
            static_cast<int>(bystander_.answers.size())};
}

}  // namespace trowel::bench
