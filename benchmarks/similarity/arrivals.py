"""What checking new works costs. Run it on a library that has abstracts: python -m benchmarks.similarity.arrivals"""

import time

from portal.cli import load_django


def main() -> None:
    load_django()
    from portal.catalogue.models import Work
    from portal.clones.following import follower
    from portal.clones.models import Pair

    for described in (True, False):
        works = Work.objects.public()
        chosen = works.filter(record__has_key="abstract") if described else works.exclude(record__has_key="abstract")
        follower.notify(ids := list(chosen.values_list("id", flat=True)))
        start = time.process_time()
        follower.catch_up()
        each = 1000 * (time.process_time() - start) / max(len(ids), 1)
        print(f"{len(ids)} works {'with' if described else 'without'} an abstract: {each:.3f} CPU ms each")
    print(f"{Pair.objects.count()} pairs are stored")


if __name__ == "__main__":
    main()
