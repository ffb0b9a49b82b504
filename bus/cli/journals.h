#pragma once

#include <memory>
#include <string>

#include "bus/cli/common_options.h"
#include "bus/cli/session.h"
#include "inputbus/bus/journal/journal.h"
#include "inputbus/bus/journal/journal_check.h"
#include "inputbus/bus/journal/journal_player.h"

// What the commands do with journals.
namespace inputbus::cli {

// Starts recording if the options ask for it; otherwise null. Call it after all else that can refuse the
// command, so that a failed start leaves no file in the next one's way. Throws BadInput.
std::unique_ptr<Journal> startJournal(Session& session, const RecordOptions& record, JournalOptions options);

// Throws BadInput if recording would replace `inputPath`.
void requireOtherFile(const RecordOptions& record, const std::string& inputPath);

// Plays a journal or a device's recording, whichever the input is, on the calling source thread. A journal's
// events are as they were dispatched, so of `options` it takes only the speed and the screen, if one is
// given.
void playAny(RecordingInput& input, Session& session, const SourceOptions& options, double speed,
             JournalCheck* check = nullptr);

// The screen to start with: the one that was given, else a journal's own. It reads only from a regular file,
// unless it may wait.
Size chooseScreen(RecordingInput& input, const SourceOptions& options, bool mayWait = false);

// Says what the check found, and gives the status for it.
ExitStatus reportCheck(const JournalCheck& check, const std::string& journalName);

}  // namespace inputbus::cli
