#include "bus/cli/commands/serve.h"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cstddef>
#include <cstdlib>
#include <list>

#include "bus/cli/journals.h"
#include "bus/cli/live_devices.h"
#include "bus/cli/open_recording.h"
#include "bus/cli/script.h"
#include "bus/cli/session.h"
#include "input/system/descriptor.h"

namespace inputbus::cli {
namespace {

// So that units which are ordered after this one find the socket there.
void tellSystemdReady() {
  const char* variable = secure_getenv("NOTIFY_SOCKET");
  const std::string_view name = variable != nullptr ? variable : "";
  sockaddr_un address{.sun_family = AF_UNIX};
  if (name.empty() || name.size() > sizeof(address.sun_path)) return;
  name.copy(address.sun_path, name.size());
  if (name.front() == '@') address.sun_path[0] = '\0';

  constexpr std::string_view kReady = "READY=1";
  const detail::Descriptor sender(socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0));
  sendto(sender.get(), kReady.data(), kReady.size(), MSG_DONTWAIT,
         reinterpret_cast<const sockaddr*>(&address), offsetof(sockaddr_un, sun_path) + name.size());
}

}  // namespace

ExitStatus runServe(const ServeOptions& options) {
  for (const std::string& path : options.recordings) requireOtherFile(options.record, path);
  std::list<OpenRecording> recordings(options.recordings.begin(), options.recordings.end());
  const Size screen =
      recordings.empty() ? options.source.screen : chooseScreen(recordings.front().input, options.source);
  Session session(screen, busOptionsFor(options.scriptPath));
  const auto script = loadScript(session, options.scriptPath);

  std::unique_ptr<EvdevSource> devices;
  if (options.allDevices || !options.devices.paths.empty()) {
    devices = openDevices(session.bus(), options.devices, options.source);
  }
  ServerOptions serverOptions = options.server;
  serverOptions.layout = options.source.input.layout;
  Server server(session.bus(), session.dispatcher(), serverOptions);
  const auto journal = startJournal(session, options.record, {.layout = options.source.input.layout});
  printMessage("listening on " + server.getSocketPath());
  tellSystemdReady();

  for (OpenRecording& recording : recordings) {
    session.addSource([&](const std::stop_token& stop) {
      const std::stop_callback relay(stop, [&recording] { recording.stopper.request_stop(); });
      playAny(recording.input, session, options.source, options.speed);
    });
  }
  // The devices go first, so that subscribers hear their cancels and releases.
  session.run(Session::Until::Interrupted, [&] {
    devices.reset();
    session.bus().flush();
    server.stop();
  });
  return session.finish();
}

}  // namespace inputbus::cli
