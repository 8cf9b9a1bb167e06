from concurrent.futures import ThreadPoolExecutor
from threading import Barrier


def together(requests):
    """Sends each (person, method, path, body[, headers]) at the same instant."""
    barrier = Barrier(len(requests))

    def send(request):
        barrier.wait()
        return request[0].send(*request[1:])

    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(send, requests))


def statuses(responses):
    return sorted(response.status_code for response in responses)
