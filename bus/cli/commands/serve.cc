#include "bus/cli/commands/commands.h"
#include "bus/cli/commands/connect.h"
#include "bus/cli/commands/recordings.h"
#include "bus/cli/commands/systemd.h"
#include "bus/cli/terminal/hang_up.h"
#include "bus/cli/terminal/spooling.h"
#include "inputbus/bus/service/server.h"

namespace inputbus::cli {
namespace {

struct ServeOptions {
  ServerOptions server;
  std::optional<std::string> scriptPath;
  EvdevOptions devices = {.waitForPaths = true};
  bool allDevices = false;
  std::vector<std::string> recordings;
  double speed = 1;
  SourceOptions source;
  RecordOptions record = {.journal = {.maxBytes = std::uint64_t{256} << 20}};
};

ExitStatus runServe(const ServeOptions& options) {
  startSpooling(printWarning);
  catchHangUps();
  Recordings recordings(options.recordings, options.source, options.record);
  Session session(recordings.chooseScreen(), options.scriptPath);

  std::unique_ptr<EvdevSource> devices;
  if (options.allDevices || !options.devices.paths.empty()) {
    devices = session.openDevices(options.devices, options.source);
  } else if (!options.source.config.rules.empty() && options.recordings.empty()) {
    printWarning("the rules of --config apply to no device without --all-devices or --device");
  }
  ServerOptions serverOptions = options.server;
  serverOptions.layout = options.source.input.layout;
  serverOptions.xkbOptions = options.source.input.xkbOptions;
  serverOptions.countLostLines = countLostLines;
  Server server(session.bus(), session.dispatcher(), serverOptions);
  const auto journal = session.startJournal(options.record);
  if (journal) session.onHangUp([&journal] { journal->startNewFile(); });
  printMessage("listening on " + server.getSocketPath());
  // Only now, so that units which are ordered after this one find the socket there.
  const std::jthread notifier = startNotifyingSystemd(session.pulse());

  recordings.play(session, {.speed = options.speed, .playsPostedEvents = !options.scriptPath});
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
  addValue(command, "--limited-socket", "PATH", "A second socket, for custom events and stats alone",
           options->server.limitedSocketPath);
  addValue(command, "--limited-group", "NAME", "Let this group connect to the limited socket",
           options->server.limitedGroup);
  addScriptOption(command, options->scriptPath);
  CLI::Option* device = addEach(command, "--device", "PATH", "Read this input device, once it is there",
                                options->devices.paths);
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
  inputbus serve --all-devices --config kiosk.yaml
  inputbus serve --socket /run/inputbus/inputbus.sock --group inputbus --all-devices)");
  return [options] { return runServe(*options); };
}

}  // namespace inputbus::cli
