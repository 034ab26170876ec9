#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "app/viewer/background_job.h"

namespace kouten::app {

/// A result that is worked out in the background, and again only when what it depends on changes.
template <typename Key, typename Result>
class CachedJob {
public:
    void want(const Key& key, std::function<Result(const Key&)> work) {
        if (wanted_ == key) {
            return;
        }
        wanted_ = key;
        if (current() != nullptr) {
            job_.cancel();  // Or the result in progress would replace the one that is wanted.
        } else {
            job_.request([key, work = std::move(work)] { return Done{key, work(key)}; });
        }
    }

    void forget() {
        job_.cancel();
        wanted_.reset();
        done_.reset();
    }

    bool isBusy() const { return job_.isBusy(); }

    /// Returns whether a result came within this many seconds. Throws what the work threw.
    bool collect(double patience) {
        std::optional<Done> done = job_.poll(patience);
        const bool has_come = done.has_value();
        if (has_come) {
            done_ = std::move(done);
        }
        return has_come;
    }

    /// Null until there is one. It may be for an earlier key.
    const Result* latest() const { return done_ ? &done_->result : nullptr; }

    /// Null until there is one for the key that is wanted.
    const Result* current() const { return done_ && wanted_ == done_->key ? latest() : nullptr; }

private:
    struct Done {
        Key key;
        Result result;
    };

    std::optional<Key> wanted_;
    std::optional<Done> done_;
    BackgroundJob<Done> job_;
};

}  // namespace kouten::app
