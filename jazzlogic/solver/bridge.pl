:- module(bridge,
          [ message_text/2      % +Message, -Text
          ]).

/** <module> Prolog's side of bridge.py

A request is the text of request(Serial, Inferences, Goal). The reply is the
text of [Kind, Value], which is JSON but for its escapes, since it holds only
lists, numbers and strings. A goal that throws limit(Text) reports a LimitError.
*/

% A program that imported pyswip first has run the user's init.pl, which may change these.
:- set_prolog_flag(user:double_quotes, string).
:- set_prolog_flag(double_quotes, string).
:- set_prolog_flag(occurs_check, false).
:- set_prolog_flag(autoload, true).
:- set_prolog_flag(float_format, '~15|').
:- set_prolog_flag(protect_static_code, false).
% A second thread would not survive a fork.
:- set_prolog_gc_thread(false).
% A rule may call trace/0, but nobody is there to answer the tracer.
:- leash(-all).
% What a rule prints must not mix with the results.
:- set_stream(user_error, alias(user_output)), set_output(user_error).

:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- wrap_predicate(system:halt(_), bridge, Halt, ( bridge:running(_) -> throw(halted) ; Halt )).
% Unlike sleep/1, a wait for a message can be interrupted.
:- wrap_predicate(system:sleep(Seconds), bridge, _, bridge:pause(Seconds)).

:- use_module(blame, [last_place/1]).
:- use_module(loader, []).
:- use_module(tables, []).
:- use_module(chart, []).
:- use_module(neighbours, []).
:- use_module(reading, []).

serve(Request, Reply) :-
    catch(answer(Request, Answer), Error, failure(Error, Request, Answer)),
    notrace,
    nodebug,
    nb_setval(running, none),
    Options = [quoted(true), character_escapes_unicode(false)],
    format(string(Reply), "~W", [Answer, Options]).

answer(Request, ["ok", Value]) :-
    term_string(request(Serial, Inferences, Goal), Request, [module(bridge)]),
    last_place(_),
    nb_setval(running, Serial),
    (   call_with_inference_limit(call(Goal, Value), Inferences, Outcome)
    ->  (   Outcome == inference_limit_exceeded
        ->  throw(endless)
        ;   nb_setval(running, none)
        )
    ;   throw(failed(Goal))
    ).

failure(limit(Text), _, ["limit", Text]) :-
    !.
failure(Error, Request, ["error", [Text|Place]]) :-
    last_place(Known),
    (   Known == [],
        \+ endless(Error),
        \+ memberchk(Error, [interrupted, fault(_), failed(_)])
    ->  retraced(Request, Place)
    ;   Place = Known
    ),
    error_text(Error, Text).

% A clause that fails in its last call has left the stack, unless all frames are kept.
retraced(Request, Place) :-
    setup_call_cleanup(
        set_prolog_flag(last_call_optimisation, false),
        catch(answer(Request, _), _, true),
        set_prolog_flag(last_call_optimisation, true)),
    last_place(Place).

error_text(Error, Text), endless(Error) =>
    Text = "a rule of the grammar does not stop".
error_text(halted, Text) =>
    Text = "a rule of the grammar calls halt".
error_text(fault(Fault), Text) =>
    Text = Fault.
error_text(failed(_:Goal), Text) =>
    functor(Goal, Name, _),
    format(string(Text), "the grammar gives no answer for `~w`; try `jazzlogic grammar check`", [Name]).
error_text(error(existence_error(procedure, _:Predicate), _), Text) =>
    format(string(Text), "a rule of the grammar calls ~q, which is not defined", [Predicate]).
error_text(error(Formal, _), Text) =>
    message_text(error(Formal, _), Message),
    string_concat("a rule of the grammar raised an error: ", Message, Text).
error_text(Ball, Text) =>
    format(string(Text), "a rule of the grammar threw ~W", [Ball, [quoted(true), max_depth(8)]]).

endless(endless).
endless(inference_limit_exceeded).
endless(error(resource_error(_), _)).

%!  message_text(+Message, -Text) is det.
%
%   Message as SWI-Prolog would print it, on one line.

message_text(Message, Text) :-
    phrase(prolog:translate_message(Message), Lines),
    with_output_to(string(Printed), print_message_lines(current_output, '', Lines)),
    normalize_space(string(Text), Printed).

% The signal may arrive after the job has ended, and must not hit the next one.
interrupt(Text, "") :-
    term_string(Thread-Serial, Text),
    thread_signal(Thread, bridge:give_up(Serial)).

give_up(Serial) :-
    (   running(Serial)
    ->  throw(interrupted)
    ;   true
    ).

running(Serial) :-
    nb_current(running, Serial),
    Serial \== none.

pause(Seconds) :-
    thread_self(Thread),
    \+ thread_get_message(Thread, never_sent, [timeout(Seconds)]).

load_module(Path, true) :-
    load_files(Path, [encoding(utf8), imports([]), if(not_loaded)]).
