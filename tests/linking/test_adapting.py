from io import BytesIO

from linking.adapting import adapt
from linking.matching import cluster_labels
from linking.model import PairModel, shipped_model
from linking.plan import Mention
from tests.linking.library import record


def versions(number):
    title, authors = f"Scheduling {number} snow ploughs with soft deadlines", "Karjanmaa, T.; Belliard, O."
    conference = record(title, authors, 2013, "Proceedings of the Workshop on Municipal Optimisation")
    return conference, record(title, authors, 2015, "Journal of Civic Operations", volume=str(number))


def linked(records, model):
    return len(set(cluster_labels([Mention(i, one) for i, one in enumerate(records)], model).values())) == 1


def test_a_library_teaches_its_own_practice_with_decisions_of_one_kind():
    adaptation = adapt([(*versions(number), True) for number in range(1, 41)], shipped_model())
    assert (adaptation.before, adaptation.after, adaptation.better) == (40, 0, True)
    adaptation.model.save(saved := BytesIO())
    model = PairModel.load(BytesIO(saved.getvalue()))
    assert linked(versions(50), model)
    assert not linked(versions(50), shipped_model())
    namesake = record(versions(50)[0]["title"].replace("snow ploughs", "tram repairs"), "Ansgard, P.", 2019)
    assert not linked([versions(50)[0], namesake], model)


def test_no_decisions_leave_the_model_as_it_is():
    adaptation = adapt([], shipped_model())
    assert adaptation.model is shipped_model()
    assert not adaptation.better
