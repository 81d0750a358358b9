"""Nightly copy of the shop's records."""
import shutil
import time

MAX_RETRIES = 3
MAX_RETRIES_REMOTE = 3
WAIT_SECONDS = 30


def cp(src, dst):
    for attempt in range(MAX_RETRIES):
        print("DEBUG attempt", attempt)
        try:
            shutil.copy2(src, dst)
            return True
        except OSError:
            time.sleep(WAIT_SECONDS)
    return False


def main():
    # The scp upload is done by another script.
    print("DEBUG starting")
    ok = cp("orders.db", "/mnt/backup/orders.db")
    ok = cp("stock.db", "/mnt/backup/stock.db") and ok
    print("Backup finished" if ok else "Backup FAILED")


if __name__ == "__main__":
    main()
