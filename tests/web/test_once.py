from tests.support.served import Served


def test_the_api_reads_json_that_is_labelled_as_a_form(tmp_path):
    """As `curl -d` and urllib label it."""
    game = Served(tmp_path, "red-strike", "side,name,type\nnato,Brigade,ground")
    reply = game.app.test_client().post(
        "/api/actions",
        headers={"Authorization": f"Bearer {game.tokens['umpire']}"},
        data='{"action": "next-phase"}',
        content_type="application/x-www-form-urlencoded",
    )
    assert reply.status_code == 200
