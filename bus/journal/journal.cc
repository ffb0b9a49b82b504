#include "inputbus/bus/journal/journal.h"

#include <spdlog/logger.h>

#include <future>

#include "bus/journal/recorder.h"
#include "inputbus/bus/bus.h"
#include "inputbus/core/base/printable.h"

namespace inputbus {
namespace {

using journal::Recording;

// A host that has not pumped for so long may be waiting for the thread that closes the journal.
constexpr std::chrono::seconds kPatienceForAPump{1};

std::shared_ptr<Recording> makeRecording(Bus& bus, const std::string& path, const JournalOptions& options) {
  if (options.maxBytes > 0 && options.maxBytes < JournalOptions::kLeastMaxBytes)
    throw std::invalid_argument("a journal's size limit must be at least 64 KiB");
  const auto warn = [logger = bus.getLogger(), path](const std::string& cause) {
    logger->warn(detail::printable(path) + ": " + cause);
  };
  // NOLINTNEXTLINE(modernize-make-shared): it is an aggregate that cannot be moved.
  return std::shared_ptr<Recording>(
      new Recording{path,
                    options,
                    warn,
                    {journal::FileSet(path, options.overwrite, options.maxBytes),
                     {options.maxBacklog, options.waitsForDisk, warn}},
                    journal::Pauses(bus.getLoop().hub())});
}

JournalStats statsOf(const Recording& recording) {
  using State = JournalStats::State;
  const auto [error, lost, bytes] = recording.file.getStatus();
  State state = recording.pauses.isPaused() ? State::Paused : State::Recording;
  if (error) state = State::Failing;
  if (recording.hasEnded) state = State::Closed;
  return {recording.path, state, error ? error.message() : "", lost, bytes};
}

}  // namespace

// Puts a recorder on the dispatch thread, and takes it off again.
class Journal::Link {
 public:
  Link(EventDispatcher& dispatcher, Bus& bus, const std::string& path, const JournalOptions& options)
      : recording(makeRecording(bus, path, options)), _bus(bus) {
    bus.getLoop().journal().write([this](auto& slot) { slot = _stats; });
    // The task may be destroyed and not run, as the bus ends.
    const std::shared_ptr<void> unlessAttached(nullptr, [shared = recording](void* /*nothing*/) {
      if (!shared->wasAttached) shared->hasEnded = true;
    });
    onDispatchThread([&dispatcher, &bus, shared = recording, unlessAttached] {
      detail::Consumer& consumer = bus.getLoop().consumerFor("Journal");
      if (consumer.hasEnded()) return;
      consumer.courier().tracers().push_back(std::make_shared<journal::Recorder>(dispatcher, bus, shared));
      shared->wasAttached = true;
    });
  }

  void startNewFile() {
    recording->wantsNewFile = true;
    if (recording->hasEnded) return;
    onDispatchThread([shared = recording] {
      if (shared->recorder != nullptr) shared->recorder->startNewFile();
    });
  }

  void close(bool mayPump) {
    if (!recording->hasEnded) detach(mayPump);
    recording->hasEnded ? recording->file.close() : recording->file.flush();
  }

  const std::shared_ptr<Recording> recording;

 private:
  template <class Task>
  void onDispatchThread(Task task) {
    // A listener's event may be one of a run, which is not traced.
    if (_bus.isDispatchThread() && !detail::DispatchPort(_bus.getLoop().dispatcher()).isDispatching())
      return task();
    // Input would overtake a task of the normal class.
    _bus.makeProducer("journal", {.priority = Priority::Input}).postTask(std::move(task));
  }

  void detach(bool mayPump) {
    auto remove = [&bus = _bus, shared = recording] {
      std::erase_if(bus.getLoop().consumerFor("Journal").courier().tracers(),
                    [&](const auto& tracer) { return tracer.get() == shared->recorder; });
    };
    const bool isDispatchThread = _bus.isDispatchThread();
    if (isDispatchThread && !_bus.getLoop().isInCallback()) {
      if (mayPump) _bus.flush();
      if (recording->hasEnded) return;
      if (recording->wasAttached && (mayPump || _bus.getStats().depth == 0)) return remove();
    }
    std::packaged_task<void()> task(std::move(remove));
    const std::future<void> done = task.get_future();
    const bool isQueued = _bus.makeProducer("journal").postTask(std::move(task)) == PostResult::Accepted;
    if (!isDispatchThread) await(isQueued ? &done : nullptr);
  }

  // With no task, the bus is stopping, and lets go of the recorder after its last event.
  void await(const std::future<void>* done) {
    constexpr std::chrono::milliseconds kLook{10};
    std::uint64_t dispatched = 0;
    for (auto idle = kLook * 0; !recording->hasEnded && idle < kPatienceForAPump; idle += kLook) {
      if (done == nullptr) std::this_thread::sleep_for(kLook);
      if (done != nullptr && done->wait_for(kLook) == std::future_status::ready) done = nullptr;
      if (recording->hasEnded) return;
      const std::uint64_t before = std::exchange(dispatched, _bus.getStats().dispatched);
      if (before != dispatched || _bus.getLoop().holdsDispatchThread()) idle = {};
    }
  }

  Bus& _bus;  // Alive until the recording has ended.
  const std::shared_ptr<const std::function<JournalStats()>> _stats =
      std::make_shared<const std::function<JournalStats()>>(
          [shared = recording] { return statsOf(*shared); });
};

Journal::Journal(EventDispatcher& dispatcher, Bus& bus, const std::string& path,
                 const JournalOptions& options)
    : _link(std::make_unique<Link>(dispatcher, bus, path, options)) {}

Journal::~Journal() { _link->close(/*mayPump=*/false); }

void Journal::pause() { _link->recording->pauses.pause(); }
void Journal::resume() { _link->recording->pauses.resume(); }
bool Journal::isPaused() const { return _link->recording->pauses.isPaused(); }
void Journal::startNewFile() { _link->startNewFile(); }
void Journal::flush() { _link->recording->file.flush(); }
void Journal::close() { _link->close(/*mayPump=*/true); }
std::error_code Journal::getError() const { return _link->recording->file.getStatus().error; }
std::uint64_t Journal::getLostCount() const { return _link->recording->file.getStatus().lostEvents; }

}  // namespace inputbus
