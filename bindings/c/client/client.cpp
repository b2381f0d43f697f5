#include "client.hpp"

using namespace trowel;
using namespace trowel::c;

trowel_status trowel_client_create(trowel_host host, uint32_t flags, trowel_client** client) {
    return guarded([&] {
        given(client, "place for the client") = nullptr;
        require(flags <= TROWEL_CONFIRMS_CLAIM_LOSS + TROWEL_TAPS_TO_AIM, "No such flag");
        auto made = std::make_unique<trowel_client>(host);
        made->core.editor().set_confirms_claim_loss((flags & TROWEL_CONFIRMS_CLAIM_LOSS) != 0);
        made->core.controls().set_touch_mode((flags & TROWEL_TAPS_TO_AIM) != 0 ? TouchMode::tap : TouchMode::pointer);
        return give(client, made.release());
    });
}

void trowel_client_destroy(trowel_client* client) {
    delete client;
}

trowel_replica* trowel_client_replica(trowel_client* client) {
    return client != nullptr ? &client->replica : nullptr;
}

trowel_status trowel_client_attend(trowel_client* client, trowel_vec3 focus) {
    return working(client, [&](Client& core) { core.attend(given_point(focus, "focus")); });
}

trowel_status trowel_client_take_change(trowel_client* client, int32_t topic) {
    static_assert(TROWEL_TOPIC_ANIMATION == static_cast<int>(Topic::animation));
    return working(client, [&](Client& core) {
        const bool has_changed = core.take_change(given_choice<Topic>(topic, TROWEL_TOPIC_ANIMATION + 1, "topic"));
        return answer(has_changed ? TROWEL_OK : TROWEL_NOTHING);
    });
}
