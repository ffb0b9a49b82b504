// The peers that come from libraries.

#include <SDL2/SDL.h>
#include <sigc++/signal.h>

#include <utility>  // Before Asio, which needs it.

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/signals2/signal.hpp>
#include <cstring>
#include <mutex>

#include "tests/bench/post_trial.h"

namespace inputbus::bench {

double postThroughAsio(Load load) {
  Tally tally;
  boost::asio::io_context context(1);
  auto work = boost::asio::make_work_guard(context);
  std::jthread consumer([&] { context.run(); });
  const auto produce = [&](int) {
    for (std::uint64_t value = 0; value < load.each; ++value) {
      boost::asio::post(context, [&tally, payload = Payload{value}] { tally.add(payload); });
    }
  };
  return timePosts(load, tally, produce, [&] {
    work.reset();
    consumer.join();
  });
}

// The payload lies in the event itself, and events are taken 256 at a time.
double postThroughSdl(Load load) {
  constexpr std::size_t kPayloadOffset = sizeof(SDL_Event) - sizeof(Payload);
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  expect(SDL_Init(SDL_INIT_EVENTS) == 0, "SDL did not start");
  Tally tally;
  std::jthread consumer([&] {
    std::array<SDL_Event, 256> batch;
    while (tally.count < load.total()) {
      const int count =
          SDL_PeepEvents(batch.data(), batch.size(), SDL_GETEVENT, SDL_USEREVENT, SDL_USEREVENT);
      for (int index = 0; index < count; ++index) {
        Payload payload;
        std::memcpy(static_cast<void*>(&payload), &batch[index].padding[kPayloadOffset], sizeof payload);
        tally.add(payload);
      }
      if (count <= 0) std::this_thread::yield();
    }
  });
  const auto produce = [&](int) {
    for (std::uint64_t value = 0; value < load.each; ++value) {
      const Payload payload{value};
      SDL_Event event = {.type = SDL_USEREVENT};
      std::memcpy(&event.padding[kPayloadOffset], &payload, sizeof payload);
      while (SDL_PushEvent(&event) != 1) std::this_thread::yield();
    }
  };
  const double cost = timePosts(load, tally, produce, [&] { consumer.join(); });
  SDL_Quit();
  return cost;
}

// The two signal libraries have no queue: the listener runs on the producer's thread, and so needs a lock.

double postThroughSignals2(Load load) {
  Tally tally;
  std::mutex mutex;
  boost::signals2::signal<void(const Payload&)> signal;
  signal.connect([&](const Payload& payload) {
    const std::lock_guard lock(mutex);
    tally.add(payload);
  });
  const auto produce = [&](int) {
    for (std::uint64_t value = 0; value < load.each; ++value) signal(Payload{value});
  };
  return timePosts(load, tally, produce, [] {});
}

double postThroughSigc(Load load) {
  Tally tally;
  std::mutex mutex;
  sigc::signal<void(const Payload&)> signal;
  signal.connect([&](const Payload& payload) { tally.add(payload); });
  const auto produce = [&](int) {
    for (std::uint64_t value = 0; value < load.each; ++value) {
      const std::lock_guard lock(mutex);
      signal.emit(Payload{value});
    }
  };
  return timePosts(load, tally, produce, [] {});
}

}  // namespace inputbus::bench
