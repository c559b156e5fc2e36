"""Words for backups and restores."""

from inuit.base.language import later

MESSAGES = {
    "backup-exists": later("{path} exists already. Choose another name for the backup."),
    "not-a-backup": later("{path} is no backup of an inuit store. Nothing was changed."),
    "backup-damaged": later(
        "{path} is damaged, or is no backup at all. Nothing was changed; try an earlier one."
    ),
    "backup-has-faults": later(
        "In {path}, these do not match their hashes: {keys}. Nothing was changed. To restore it "
        "all the same, run this at a terminal without --yes."
    ),
    "backed-up-flawed": later(
        "Warning: these are damaged in the store, and so in the backup too: {keys}. Keep your "
        "earlier backups."
    ),
    "backup-is-the-store": later(
        "{path} is the store itself. Name the backup, and the store with --db."
    ),
    "backup-not-noted": later(
        "The store cannot be written, so an erasure will not list this backup."
    ),
    "say-yes-to-restore": later("Nothing was restored. Add --yes to go ahead."),
}
