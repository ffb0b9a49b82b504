#pragma once

namespace inputbus::journal {

// Makes a process that crashes or calls exit() wait for its journals' threads, for two seconds at most. The
// first call sets handlers for the signals of a crash, which then pass each signal on to the handler that was
// there before.
void waitForJournalsAtCrash();

// Gives the handlers a stack of their own, unless the thread has one, for a listener that overflows its own.
void prepareThisThreadForCrash();

// A writer calls these in turn, as it comes to have lines that the system has not, and no longer has.
void noteUnwrittenLines();
void noteAllWritten();

}  // namespace inputbus::journal
