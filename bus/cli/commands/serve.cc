#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cstddef>
#include <cstdlib>

#include "bus/cli/commands/commands.h"
#include "bus/cli/commands/connect.h"
#include "bus/cli/commands/recordings.h"
#include "input/system/descriptor.h"
#include "inputbus/bus/service/server.h"

namespace inputbus::cli {
namespace {

struct ServeOptions {
  ServerOptions server;
  std::optional<std::string> scriptPath;
  EvdevOptions devices;
  bool allDevices = false;
  std::vector<std::string> recordings;
  double speed = 1;
  SourceOptions source;
  RecordOptions record;
};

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

ExitStatus runServe(const ServeOptions& options) {
  Recordings recordings(options.recordings, options.source, options.record);
  Session session(recordings.chooseScreen(), options.scriptPath);

  std::unique_ptr<EvdevSource> devices;
  if (options.allDevices || !options.devices.paths.empty()) {
    devices = session.openDevices(options.devices, options.source);
  }
  ServerOptions serverOptions = options.server;
  serverOptions.layout = options.source.input.layout;
  Server server(session.bus(), session.dispatcher(), serverOptions);
  const auto journal = session.startJournal(options.record, {.layout = options.source.input.layout});
  printMessage("listening on " + server.getSocketPath());
  tellSystemdReady();

  recordings.play(session, options.speed);
  // The devices go first, so that subscribers hear their cancels and releases.
  session.run(Session::Until::Interrupted, [&] {
    devices.reset();
    session.bus().flush();
    server.stop();
  });
  return session.finish();
}

}  // namespace

Action describeServe(CLI::App& command) {
  const auto options = std::make_shared<ServeOptions>();
  command.description("Let other processes post and listen, on a Unix socket, until SIGTERM or Ctrl-C");
  addSocketOption(command, options->server.socketPath);
  addValue(command, "--group", "NAME", "Let this group connect too, and so read every key",
           options->server.group);
  addScriptOption(command, options->scriptPath);
  CLI::Option* device =
      addEach(command, "--device", "PATH", "Read this input device", options->devices.paths);
  command.add_flag("--all-devices", options->allDevices, "Read all input devices, with hot-plug")
      ->excludes(device);
  command.add_flag("--grab", options->devices.grab, "Keep the devices' events from all other programs");
  addEach(command, "--replay", "FILE", "Play this recording or journal once, from the start",
          options->recordings);
  addValue(command, "--speed", "N|max", "For --replay; 1 is the recorded pace (default 1)", options->speed,
           parseSpeed);
  addNumber(command, "--max-connections", "N", "Refuse clients beyond so many (default 512)",
            options->server.maxConnections, CLI::Range(1, 65536));
  addSourceOptions(command, options->source);
  addRecordOptions(command, options->record);
  command.footer(R"(Examples:
  inputbus serve --script screen.lua
  inputbus serve --socket /run/inputbus/inputbus.sock --group inputbus --all-devices)");
  return [options] { return runServe(*options); };
}

}  // namespace inputbus::cli
